package org.mixrate.cli.view;

import java.util.ArrayList;
import java.util.List;

/**
 * What a person reads: an answer of a few sentences, then any table that sums it up, the details, and a closing paragraph.
 * A page puts its pictures between the summary and the details.
 */
public final class Story {
    private final String preface;
    private final List<String> answer = new ArrayList<>();
    private final List<Block> summary = new ArrayList<>();
    private final List<Block> details = new ArrayList<>();
    private boolean unexplained;
    private String closing = "";

    Story(boolean partial) {
        preface = partial ? "Partial answer, from an interrupted run: " : "";
    }

    /** Adds a sentence to the answer, unless it is empty. The first is the headline, and so must use no term of art. */
    public Story say(String sentence) {
        if (!sentence.isEmpty()) answer.add(answer.isEmpty() ? preface + sentence : sentence);
        return this;
    }

    public Story summarise(Table<?> table) {
        summary.add(table);
        unexplained = true;
        return this;
    }

    /** Adds the paragraph that explains the summary's table. */
    public Story explain(String paragraph) {
        summary.add(new Block.Paragraph(paragraph));
        unexplained = false;
        return this;
    }

    public Story add(String paragraph) {
        return add(new Block.Paragraph(paragraph));
    }

    public Story add(Block block) {
        return add(List.of(block));
    }

    public Story add(List<Block> blocks) {
        details.addAll(blocks);
        return this;
    }

    /** Sets the last paragraph. One that was set before explains the summary if nothing else follows that, or else is a detail. */
    public void close(String paragraph) {
        if (!closing.isEmpty() && unexplained && details.isEmpty()) explain(closing);
        else if (!closing.isEmpty()) add(closing);
        closing = paragraph;
    }

    public String headline() {
        return answer.get(0);
    }

    public String afterHeadline() {
        return String.join(" ", answer.subList(1, answer.size()));
    }

    public String answer() {
        return String.join(" ", answer);
    }

    public List<Block> summary() {
        return List.copyOf(summary);
    }

    /** With the closing paragraph. */
    public List<Block> details() {
        List<Block> all = new ArrayList<>(details);
        if (!closing.isEmpty()) all.add(new Block.Paragraph(closing));
        return all;
    }
}
