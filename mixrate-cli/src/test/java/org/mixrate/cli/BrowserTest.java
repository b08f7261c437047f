package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.mixrate.cli.Run.WALK;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.cli.command.Command;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** Reports as a reader meets them. */
@Tag("slow")
class BrowserTest {
    private static final int DESK = 1000;
    private static final int PHONE = 360;

    /** The texts in the visible figures that are too small, stick out, or lie on one another. */
    private static final String ILLEGIBLE = """
            return [...document.querySelectorAll('svg')].filter(svg => svg.checkVisibility()).flatMap(svg => {
              const whole = svg.getBoundingClientRect();
              const texts = [...svg.querySelectorAll('text')].map(text => [text, text.getBoundingClientRect()]);
              return texts.filter(([text, a]) => 13 * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b) < 12
                  || a.left < whole.left - 1 || a.right > whole.right + 1 || a.top < whole.top - 1 || a.bottom > whole.bottom + 1
                  || texts.some(([other, b]) => other !== text && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
                      && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2))
                .map(([text]) => text.textContent);
            });""";

    private static Browser browser;

    @TempDir
    Path folder;

    /** Not before all, where a missing browser would leave no test to be reported as skipped. */
    @BeforeEach
    void start() {
        if (browser == null) browser = new Browser();
    }

    @AfterAll
    static void stop() {
        if (browser != null) browser.close();
    }

    static Stream<String> reports() {
        // The first example of each command, and those with a model.
        Stream<String> ofEachCommand = Commands.ALL.stream()
                .filter(Command::hasPictures)
                .flatMap(command -> Stream.concat(
                                Stream.of(command.examples().get(0)),
                                command.examples().stream()
                                        .filter(words -> words.contains("--model")
                                                || words.contains("--matrix")
                                                || (words.contains("--csv") && words.contains("--graph"))))
                        .map(words -> command.name() + " " + words.replace("examples/", "../examples/")));
        return Stream.concat(
                ofEachCommand,
                Stream.of(
                        "rate --log-density '-x^4/4' --sampler 'mala(step=0.3)'",
                        "rate --log-density '2 * cos(x)' --support circle --sampler 'rwm(step=1)'",
                        "rate --update 'x = normal_rng(1.1 * x, 1);'",
                        "profile --target 'normal(1e6, 0.001)' --sampler 'mala(step=0.001)'",
                        "burnin --target 'normal(0, 1)' --sampler 'ula(step=0.5)' --tolerance 0.01",
                        "tune --target 'normal(0, 1)' --sampler 'hmc(leapfrogs=2)'"));
    }

    private Path report(String line) {
        Path page = folder.resolve("report.html");
        Run.answered(line + " --draw-time 60 --report '" + page + "'");
        return page;
    }

    private static List<WebElement> visible(WebElement parent, String selector) {
        return parent.findElements(By.cssSelector(selector)).stream()
                .filter(WebElement::isDisplayed)
                .toList();
    }

    private static WebElement find(String selector) {
        return browser.driver.findElement(By.cssSelector(selector));
    }

    private static WebElement firstFrame(WebElement figure) {
        WebElement frame = visible(figure, "svg").get(0).findElement(By.cssSelector(".frame"));
        browser.driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", frame);
        return frame;
    }

    private static String hover(WebElement element) {
        new Actions(browser.driver, Duration.ZERO).moveToElement(element).perform();
        return find("#tip").getText();
    }

    @ParameterizedTest
    @MethodSource("reports")
    void isDrawnLegibleAndQuietOnADeskAndOnAPhone(String line) {
        Path page = report(line);
        assertThat(page.toFile().length()).isLessThan(1_500_000);
        for (int width : new int[] {DESK, PHONE}) {
            browser.open(page, width);
            assertThat(find(".headline").getText()).endsWith(".");
            assertThat(browser.driver.findElements(By.tagName("figure")))
                    .isNotEmpty()
                    .allSatisfy(figure -> {
                        assertThat(visible(figure, "svg")).hasSize(1);
                        assertThat(visible(figure, "svg").get(0).findElements(By.cssSelector(".data")))
                                .anySatisfy(mark ->
                                        assertThat(mark.getRect().getWidth()).isGreaterThan(50));
                        assertThat(hover(firstFrame(figure))).containsPattern("\\n.*\\d");
                    });
            assertThat(hover(find("h1"))).isEmpty();
            assertThat((List<?>) browser.driver.executeScript(ILLEGIBLE)).isEmpty();
            assertThat((Long) browser.driver.executeScript("return document.documentElement.scrollWidth"))
                    .isLessThanOrEqualTo(width);
            assertThat(browser.console()).isEmpty();
            assertThat(browser.requests()).containsExactly(page.toUri().toString());
        }
    }

    @Test
    void hoverShowsTheValueUnderThePointer() {
        browser.open(report("profile" + WALK + " --range 0:2:201"), DESK);
        List<String> lines = hover(firstFrame(find("figure"))).lines().toList();
        assertThat(lines).startsWith("x = 1", "W(x)");
        double w = Run.json("profile" + WALK + " --at 1").at("/points/0/w").asDouble();
        assertThat(Double.parseDouble(lines.get(2))).isCloseTo(w, within(1e-6));
    }

    /** Each edge is drawn as a casing and a line, so the last of them under a point is the edge that is seen there. */
    @Test
    void hoverNamesTheEdgeThatIsSeenUnderThePointer() {
        Path page = report("curvature --graph ../examples/karate.txt");
        for (int width : new int[] {DESK, PHONE}) {
            browser.open(page, width);
            List<?> misnamed = (List<?>) browser.driver.executeScript("""
                    const frame = arguments[0], svg = frame.ownerSVGElement, wrong = [];
                    const edges = [...svg.querySelectorAll('.data path')].filter((_, i) => i % 2 === 0);
                    const spots = JSON.parse(svg.closest('figure').querySelector('script').textContent)[0][0][3].toReversed();
                    if (edges.length !== 78) return ['edges: ' + edges.length];
                    for (const path of edges) path.setAttribute('stroke-dasharray', 'none');
                    let tried = 0;
                    for (const path of edges) for (let share = 0.1; share < 0.95; share += 0.1) {
                      const on = path.getPointAtLength(share * path.getTotalLength()).matrixTransform(path.getScreenCTM());
                      const [x, y] = [Math.round(on.x), Math.round(on.y)];
                      const at = new DOMPoint(x, y).matrixTransform(path.getScreenCTM().inverse());
                      const top = stroke => edges.findLastIndex(edge => {
                        edge.setAttribute('stroke-width', stroke);
                        return edge.isPointInStroke(at);
                      });
                      // On the very rim of an edge, either answer is right.
                      if (top(2.2) !== top(4)) continue;
                      tried++;
                      frame.dispatchEvent(new PointerEvent('pointermove', {view: window, clientX: x, clientY: y}));
                      const shown = document.querySelector('#tip b').textContent;
                      if (shown !== spots[top(2.2)][2]) wrong.push(shown + ' for ' + spots[top(2.2)][2]);
                    }
                    return tried > 400 ? wrong : ['tried: ' + tried];""", firstFrame(find("figure")));
            assertThat(misnamed).isEmpty();
        }
    }

    @Test
    void theWorstBottleneckReadsAsNegativeAlongItsLength() {
        browser.open(report("curvature --graph ../examples/karate.txt"), DESK);
        firstFrame(find("figure"));
        for (double share : new double[] {0.1, 0.3, 0.5, 0.7, 0.9}) {
            List<?> point = (List<?>) browser.driver.executeScript("""
                    const path = document.querySelector('.wide .data').lastElementChild;
                    const on = path.getPointAtLength(arguments[0] * path.getTotalLength()).matrixTransform(path.getScreenCTM());
                    return [Math.round(on.x), Math.round(on.y)];""", share);
            new Actions(browser.driver, Duration.ZERO)
                    .moveToLocation(((Number) point.get(0)).intValue(), ((Number) point.get(1)).intValue())
                    .perform();
            assertThat(find("#tip").getText().lines()).containsExactly("0 – 31", "κ", "-0.427083");
        }
    }

    @Test
    void hoverTellsApartTheDotsThatShareAPlace() {
        browser.open(report("inspect --model ../examples/gibbs.chain"), DESK);
        WebElement frame = firstFrame(find("figure"));
        List<Double> values = new ArrayList<>();
        for (int down : new int[] {-90, 90}) {
            new Actions(browser.driver, Duration.ZERO)
                    .moveToElement(frame, 0, down)
                    .perform();
            values.add(Double.parseDouble(find("#tip span:last-child").getText()));
        }
        assertThat(values.get(0)).isGreaterThan(values.get(1) + 1);
    }

    @Test
    void aTapLeavesTheValuesToBeRead() {
        browser.open(report("profile" + WALK), PHONE);
        firstFrame(find("figure"));
        for (String type : List.of("touchStart", "touchEnd")) {
            List<?> fingers = type.equals("touchStart") ? List.of(Map.of("x", PHONE / 2, "y", 450)) : List.of();
            browser.driver.executeCdpCommand("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", fingers));
        }
        assertThat(find("#tip").getText()).contains("rejection probability");
    }

    @Test
    void whatTheUserTypedStaysText() {
        String markup = "/* </script></title><img src=x onerror=alert(1)> &amp; {{title}} \u001b */";
        Path plot = folder.resolve("<b>&\".svg");
        browser.open(report("inspect --log-density '-x^2/2 " + markup + "' --plot '" + plot + "'"), DESK);
        assertThat(find("code").getText()).contains(markup.replace("\u001b", "\\033"), plot.toString());
        assertThat(browser.driver.findElements(By.cssSelector("img, code *"))).isEmpty();
        assertThat(hover(firstFrame(find("figure")))).contains("density");
        assertThat(browser.console()).isEmpty();

        browser.open(plot, DESK);
        assertThat(find("desc").getDomProperty("textContent")).contains("</script></title><img");
        assertThat(browser.driver.findElements(By.cssSelector("parsererror, img")))
                .isEmpty();
    }
}
