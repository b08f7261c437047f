package org.mixrate.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import org.mixrate.chain.InputException;
import org.mixrate.numerics.Workers;

/** Data flows one way: text, chain, analysis, result, view. This module is the one that sees them all. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("org.mixrate");

    @Test
    void arrowsPointAtChainAndNumerics() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("numerics")
                .definedBy("org.mixrate.numerics..", "org.mixrate.math..", "org.mixrate.reason..")
                .layer("chain")
                .definedBy("org.mixrate.chain..", "org.mixrate.sampler..")
                .layer("result")
                .definedBy("org.mixrate.result..")
                .layer("line")
                .definedBy("org.mixrate.line..")
                .layer("finite")
                .definedBy("org.mixrate.finite..")
                .optionalLayer("coupling")
                .definedBy("org.mixrate.coupling..")
                .layer("tuning")
                .definedBy("org.mixrate.tuning..")
                .layer("api")
                .definedBy("org.mixrate")
                .layer("lang")
                .definedBy("org.mixrate.lang..")
                .layer("proof")
                .definedBy("org.mixrate.proof..")
                .layer("io")
                .definedBy("org.mixrate.io..")
                .layer("cli")
                .definedBy("org.mixrate.cli..")
                .whereLayer("numerics")
                .mayNotAccessAnyLayer()
                .whereLayer("chain")
                .mayOnlyAccessLayers("numerics")
                .whereLayer("result")
                .mayOnlyAccessLayers("chain", "numerics")
                .whereLayer("line")
                .mayOnlyAccessLayers("result", "chain", "numerics")
                .whereLayer("finite")
                .mayOnlyAccessLayers("result", "chain", "numerics")
                .whereLayer("coupling")
                .mayOnlyAccessLayers("result", "chain", "numerics")
                .whereLayer("tuning")
                .mayOnlyAccessLayers("line", "finite", "coupling", "result", "chain", "numerics")
                .whereLayer("api")
                .mayOnlyAccessLayers("tuning", "line", "finite", "coupling", "result", "chain", "numerics")
                .whereLayer("lang")
                .mayOnlyAccessLayers("chain", "numerics")
                .whereLayer("io")
                .mayOnlyAccessLayers("chain", "numerics")
                .whereLayer("proof")
                .mayOnlyAccessLayers("api", "lang", "finite", "result", "chain", "numerics")
                .whereLayer("cli")
                .mayOnlyAccessLayers("proof", "api", "lang", "io", "result", "chain", "numerics")
                .check(CLASSES);
    }

    @Test
    void anAnalysisOnTheLineSeesNoSampler() {
        noClasses()
                .that()
                .resideInAPackage("org.mixrate.line..")
                .and()
                .resideOutsideOfPackage("org.mixrate.line.kernel")
                .and()
                .haveNameNotMatching(".*\\.LineChain")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org.mixrate.(chain.(Samplers?|Chain.Sampled)|sampler.*)")
                .check(CLASSES);
    }

    @Test
    void anAnalysisInSpaceSeesOnlyItsKernel() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..coupling.decay",
                        "..coupling.draws",
                        "..coupling.local",
                        "..coupling.moments",
                        "..coupling.pairs",
                        "..coupling.rate")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(Samplers?|MetropolisSampler|SampledKernel|SweptKernel)")
                .check(CLASSES);
    }

    @Test
    void theVerifierRestsOnTheParserAlone() {
        classes()
                .that()
                .resideInAnyPackage("..proof.verifier", "..proof.statement")
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(
                                "..proof.verifier",
                                "..proof.statement",
                                "..lang.syntax",
                                "org.mixrate.reason",
                                "java..",
                                "tools.jackson.core..",
                                "org.jspecify..")
                        .or(belongToAnyOf(InputException.class, Workers.class)))
                .check(CLASSES);
    }

    @Test
    void noTwoClassesShareAName() {
        // Both Directions are documented: one is the arrows of a graph's file, and the other a vector.
        assertThat(CLASSES.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getName().equals("org.mixrate.io.Direction"))
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void plotsAndTheirDrawingKnowNothingOfChains() {
        classes()
                .that()
                .resideInAnyPackage("..cli.plot", "..cli.svg")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("..cli.plot", "..cli.svg", "java..", "javax.xml..", "org.jspecify..")
                .check(CLASSES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("org.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(resideInAPackage("org.mixrate.chain"), resideInAPackage("org.mixrate.sampler"))
                .check(CLASSES);
    }

    @Test
    void onlyTheCommandLinePrints() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.mixrate.cli")
                .should(ACCESS_STANDARD_STREAMS)
                .check(CLASSES);
    }
}
