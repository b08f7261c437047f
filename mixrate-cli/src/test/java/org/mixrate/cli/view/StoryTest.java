package org.mixrate.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class StoryTest {
    private static final Table<String> TABLE = new Table<>(List.of("row"));

    @Test
    void theFirstSentenceIsTheHeadlineAndSaysIfTheAnswerIsPartial() {
        Story story = new Story(true).say("").say("It converges.").say("12 paths diverged.");
        assertThat(story.headline()).isEqualTo("Partial answer, from an interrupted run: It converges.");
        assertThat(story.afterHeadline()).isEqualTo("12 paths diverged.");
    }

    @Test
    void theClosingParagraphStaysLast() {
        Story story = new Story(false).summarise(TABLE).explain("Meaning.");
        story.close("Chain.");
        story.add("Detail.").close("Scale.");
        assertThat(story.summary()).containsExactly(TABLE, new Block.Paragraph("Meaning."));
        assertThat(story.details())
                .containsExactly(
                        new Block.Paragraph("Detail."), new Block.Paragraph("Chain."), new Block.Paragraph("Scale."));
    }
}
