package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                                                       | a command must come first
            WALK                                                     | a command must come first
            rtae WALK                                                | there is no command rtae; did you mean rate?
            help curve                                               | there is no command curve
            rate WALK --treads 2                                     | rate has no flag --treads; did you mean --threads?
            rate --logdensity=-x^2                                   | rate has no flag --logdensity; did you mean --log-density?
            rate WALK --at 1                                         | rate has no flag --at
            rate --target normal(0, 1)                               | '1)' belongs to no flag
            rate WALK @pom.xml                                       | '@pom.xml' belongs to no flag
            rate --target --sampler rwm(step=1)                      | --target needs a value
            rate WALK --sampler mala(step=1)                         | --sampler is given more than once
            rate --sampler rwm(step=1)                               | the target is missing
            rate --target normal(0,1)                                | --sampler is missing
            rate WALK --log-density -x^2                             | --target and --log-density cannot be combined
            rate WALK --json --csv                                   | --json and --csv cannot be combined
            rate WALK --threads 0                                    | --threads: the number of threads must be a whole number
            rate WALK --support 1,0                                  | --support:
            rate --target normal(0,-1) --sampler rwm(step=1)         | --target:
            rate --target normal(0,1) --sampler rwm(step=-1)         | --sampler:
            rate --log-density -(x^2/2 --sampler rwm(step=1)         | --log-density:
            rate --log-density x^2/2 --sampler rwm(step=1)           | --log-density:
            profile --log-density x^2/2 --sampler rwm(step=1) --at 1 | --log-density:
            profile WALK --support 0,inf --at -1                     | --at:
            profile WALK --support 0,inf --range -1:1:3              | --range:
            profile WALK --at 1,,2                                   | --at: number 2 of the list is missing
            profile WALK --at 1e999                                  | --at:
            profile WALK --at 1 --range 0:1:2                        | --at and --range cannot be combined
            profile WALK --range 0:1                                 | --range: write it as lo:hi:n
            profile WALK --range 1:0:5                               | --range: lo must be below hi
            profile WALK --range 0:1:2.5                             | --range: n in lo:hi:n must be a whole number
            profile WALK --range 0:1:1e12                            | --range: n in lo:hi:n must be a whole number from 2 to 1000000
            curvature WALK --pair 1                                  | --pair: give two different states
            curvature WALK --pair 0,-0                               | --pair: give two different states
            curvature WALK --support 0,inf --pair -1,1               | --pair:
            inspect --log-density x^2/2 --at 1                       | --log-density:
            inspect --target gamma(3,1) --at -1                      | --at:
            rate --update x=normal_rng(x,1); --sampler rwm(step=1)   | --update is the whole chain
            rate --update x=normal_rng(x,1); --log-density -x^2      | --update is the whole chain
            rate --update 'real y = normal_rng(x, 1);'               | --update:
            rate --update x=normal_rng(x/2,1); --support 0,inf       | --update:
            profile --update x=normal_rng(0,x); --at -1              | --update:
            profile --update x=beta_rng(1+x,1); --support 0,1 --at 2 | --at:
            burnin --update x=beta_rng(1,1); --support 0,1 --start 2 | --start:
            inspect --update x=normal_rng(x/2,1); --at 1             | --at has no bearing on a written update
            rate WALK --seed 0.5                                     | --seed: the seed must be a whole number
            burnin WALK --tolerance 0                                | --tolerance: the tolerance must be positive
            burnin WALK --tolerance -1sd                             | --tolerance: the tolerance must be positive
            burnin WALK --tolerance sd                               | --tolerance:
            burnin WALK --start inf                                  | --start: a start must be finite
            burnin WALK --start normal(0,-1)                         | --start:
            burnin WALK --support 0,inf --start -1                   | --start:
            burnin WALK --support 0,inf --start normal(0,1)          | --start:
            burnin --update x=normal_rng(0,x); --start 1             | --update:
            runlength WALK --error 0.1 --ess 400                     | --error and --ess cannot be combined
            runlength WALK --ess 0                                   | --ess: the effective sample size must be positive
            runlength WALK --quantile 97.5                           | --quantile: a quantile needs a probability
            runlength WALK --error 0                                 | --error: the standard error must be positive
            runlength WALK --error 0.1 --of y                        | --of:
            runlength WALK --error 0.1 --of log(x)                   | --of:
            runlength --update x=normal_rng(0,x); --error 1 --of x^2 | --update:
            tune WALK                                                | --sampler: every setting is given
            tune --target normal(0,1)                                | --sampler is missing; add it, as in --sampler rwm
            tune --target normal(0,1) --sampler independence         | --sampler: independence has no step
            tune --log-density x^2 --sampler rwm                     | --log-density:
            tune --target normal(0,1) --sampler rwm --objective ess  | --objective: choose rate, burnin or precision
            tune --target normal(0,1) --sampler rwm --of x^2         | --of has no bearing on the objective rate
            tune --target normal(0,1) --sampler rwm --objective precision --start 1 | --start has no bearing
            tune --target gamma(3,1) --sampler rwm --objective burnin --start -1    | --start:
            rate WALK --threads 1e9                                  | --threads: the number of threads must be a whole number from 1 to 1024
            rate WALK --seed 0/0                                     | --seed:
            sample WALK --draws inf                                  | --draws: the number of draws must be
            burnin WALK --lag 1e8                                    | --lag: the lag must be a whole number from 1 to 10000000
            burnin WALK --lag 1e7 --pairs 1e7                        | --pairs: the lag times the number of pairs must be
            burnin WALK --pairs ''                                   | --pairs:
            runlength WALK --error 1e-320                            | --error: the standard error must be from 1e-150 to 1e150
            rate --target normal(0,1) --sampler ula(1e-320)          | --sampler: ula's step must be from 1e-150 to 1e150
            rate --target normal(0,1) --sampler hmc(1,1e9)           | --sampler:
            rate --log-density 0 --support circle --sampler independence(gamma(2,1)) | --sampler: on the circle
            compare WALK                                             | --sampler must be given at least twice
            compare WALK --sampler slice                             | --sampler: unknown sampler
            """)
    void badInputGetsOneMessageThatNamesItsFlag(String line, String opening) {
        Run run = Run.of(line.replace("WALK", Run.WALK));
        assertThat(run.status()).as(run.err()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("mixrate: " + opening).doesNotContain("\tat ");
    }
}
