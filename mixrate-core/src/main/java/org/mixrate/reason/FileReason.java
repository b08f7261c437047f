package org.mixrate.reason;

/** Notes on how a graph or a matrix was read from its file. */
public enum FileReason implements Reason.Code {
    FILE_BIPARTITE("The file is bipartite and numbers each side from 1, so the nodes of its first column are named L1, "
            + "L2 and so on, and those of its second R1, R2."),
    FILE_DYNAMIC("The file adds and removes edges over time, and every edge that it names was kept."),
    FILE_FEWER_EDGES(
            "The file announces {edges:count} {edges|edge|edges} but has {rows:count} {rows|row|rows}, so it may "
                    + "be cut short."),
    FILE_FEWER_NODES(
            "The file announces {nodes:count} {nodes|node|nodes}, and only the {read:count} {read|node|nodes} in "
                    + "its rows count."),
    NAME_LIKE_MISSING_VALUE("{name} was read as the name of a node, not as a missing value."),
    NAMES_LOOK_ALIKE("Names that look alike, such as {names}, were read as different nodes."),
    MATRIX_HEADER("Line {line} was read as a header."),
    FIRST_LINE_RECURS(
            "Line {line}, {text}, names a node of later lines, so it was read as an edge; --header makes it a "
                    + "header."),
    FIRST_LINE_AS_EDGE(
            "Line {line}, {text}, was read as an edge, though neither name recurs; --header makes it a header."),
    FIRST_LINE_AS_HEADER("Line {line}, {text}, was read as a header; --no-header makes it an edge."),
    WEIGHT_COLUMN("The weights are those of column {column}."),
    TITLE_SKIPPED("Line {line}, {text}, was skipped as a title."),
    EDGES_READ_BOTH_WAYS("Edges that the file gives no direction were read as an arrow each way."),
    DIRECTIONS_IGNORED("The file's edges have directions, which the walk ignores; --directed makes it follow them."),
    NODES_NAMED_BY_ID("The nodes are named by their ids, as their labels do not tell them all apart."),
    COLUMNS_REORDERED("The columns were put in the order of the rows, by their labels."),
    ENTRIES_ADDED("Entries at one place in the matrix were added up.");

    private final String wording;

    FileReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
