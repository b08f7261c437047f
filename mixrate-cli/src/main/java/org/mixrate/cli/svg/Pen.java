package org.mixrate.cli.svg;

/** A colour, with dashes and a shape of its own so that it can be told from the others in grey. */
record Pen(String colour, String dashes, double width, int shape) {
    static final String INK = "#222222";
    static final String FAINT = "#666666";
    static final String GRID = "#e8e8e8";
    static final Pen GUIDE = new Pen("#999999", "none", 1, 0);

    /** Okabe and Ito's colours, which the colour-blind can tell apart, less the yellow that is lost on white. */
    private static final String[] COLOURS = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"
    };

    private static final String[] DASHES = {"none", "7 4", "2 3", "10 3 2 3", "13 5", "4 3 2 3 2 3"};
    private static final String[] RULE_DASHES = {"4 3", "1 3", "9 3 1 3"};

    /** The corners of each shape, and the turn of its first corner from the top, in half corners. */
    private static final int[][] SHAPES = {{16, 0}, {4, 1}, {3, 0}, {4, 0}, {3, 1}};

    /** The three lists have no common factor, so pens do not repeat when the colours do. */
    static Pen number(int pen) {
        return new Pen(COLOURS[pen % COLOURS.length], DASHES[pen % DASHES.length], 2, pen % SHAPES.length);
    }

    static Pen forRule(int rule) {
        return new Pen(INK, RULE_DASHES[rule % RULE_DASHES.length], 1.25, 0);
    }

    Element draw(Element parent, Outline outline) {
        return parent.stroke(outline, colour, width)
                .set("stroke-dasharray", dashes)
                .set("stroke-linejoin", "round");
    }

    /** Adds this pen's shape to an outline. */
    Outline dot(Outline outline, double x, double y, double radius) {
        int corners = SHAPES[shape][0];
        double reach = radius * (1 + 3.6 / (corners * corners));
        for (int i = 0; i < corners; i++) {
            double angle = Math.PI * (2 * i + SHAPES[shape][1]) / corners;
            double cornerX = x + reach * Math.sin(angle);
            double cornerY = y - reach * Math.cos(angle);
            if (i == 0) outline.move(cornerX, cornerY);
            else outline.line(cornerX, cornerY);
        }
        return outline.close();
    }
}
