package org.mixrate.lang.program;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.syntax.Statement.Declaration;
import org.mixrate.lang.syntax.Type;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;

/** The sizes of declared variables, and the checks of their bounds and constrained types. */
record Declarations(Interpreter run) {

    void declare(Declaration declaration) {
        Expr value = declaration.value();
        Tensor given = value == null ? null : run.elementwise.force(run.operand(value));
        run.moveTo(declaration.span().at());
        Shape shape = given != null && declaration.type().element().equals("any") ? given.shape() : shape(declaration);
        if (given != null) Assignments.checkFits(declaration.name().name(), shape, given.shape());
        define(declaration, given == null ? Tensor.undefined(shape) : given.slice(shape, 0));
    }

    void define(Declaration declaration, Tensor tensor) {
        run.steps.move(tensor.size());
        run.scope.declare(declaration.name().name(), new Scope.Variable(tensor, run.paths.tick(), null));
    }

    Shape shape(Declaration declaration) {
        Type type = declaration.type();
        ElementType kind = ElementType.of(type.element());
        int[] own = sizes(type.sizes(), declaration);
        boolean square = kind == ElementType.MATRIX && !type.element().equals("matrix");
        if (square && own.length == 1) own = new int[] {own[0], own[0]};
        if (own.length != kind.rank()) {
            throw StanError.mistake(
                    type.element() + " takes " + kind.rank() + (kind.rank() == 1 ? " size" : " sizes") + ", not "
                            + own.length,
                    "Write it as in real a; vector[N] b; matrix[N, K] c; array[N] real d;");
        }
        if (own.length == 0 && type.arraySizes().isEmpty()) return Shape.REAL.with(kind);
        return new Shape(kind, own).times(sizes(type.arraySizes(), declaration));
    }

    /** One of lower, upper, offset and multiplier: a single number, or one for each element. */
    @Nullable
    Tensor bound(Declaration declaration, String which, Shape shape) {
        Expr expr = declaration.type().bounds().get(which);
        if (expr == null) return null;
        Tensor bound = run.expressions.tensor(expr);
        run.moveTo(expr.at());
        if (bound.shape().isScalar()
                || bound.shape().hasSizesOf(shape)
                || bound.shape().hasSizesOf(shape.element())) return bound;
        throw StanError.sizes(declaration.name().name() + " with its " + which, shape, bound.shape());
    }

    /** Checks the present value of a variable. */
    void check(Declaration declaration) {
        String name = declaration.name().name();
        Tensor tensor = run.scope.get(name).tensor;
        checkBound(declaration, tensor, "lower");
        checkBound(declaration, tensor, "upper");
        run.moveTo(declaration.span().at());
        List<Function> checks = Library.find(declaration.type().element() + "_check" + Library.HIDDEN);
        if (checks.isEmpty()) return;
        Shape element = tensor.shape().element();
        for (int first = 0; first < tensor.size(); first += element.size()) {
            String subject = name + ", of type " + declaration.type().element() + ",";
            run.functions.callLibrary(subject, checks.get(0), List.of(tensor.slice(element, first)));
        }
    }

    private void checkBound(Declaration declaration, Tensor tensor, String which) {
        Shape shape = tensor.shape();
        Tensor bound = bound(declaration, which, shape);
        if (bound == null) return;
        boolean lower = which.equals("lower");
        String name = declaration.name().name();
        String demand = " must be at " + (lower ? "least " : "most ");
        String cause = name + demand + (bound.shape().isScalar() && bound.isData() ? bound : "its " + which + " bound");
        for (int i = 0; i < tensor.size(); i++) {
            int j = i % bound.size();
            boolean known = tensor.slot(i) == 0 && bound.slot(j) == 0;
            if (known && !(lower ? tensor.number(i) >= bound.number(j) : tensor.number(i) <= bound.number(j))) {
                throw StanError.rejection(
                        name + shape.indices(i) + demand + bound.element(j) + ", but it is " + tensor.element(i));
            }
            if (known || (bound.slot(j) == 0 && bound.number(j) == (lower ? -1 : 1) * Double.POSITIVE_INFINITY))
                continue;
            Tensor end = bound.shape().isScalar() ? bound : bound.element(j);
            StanValue margin = lower
                    ? run.operators.infix("-", tensor.element(i), end)
                    : run.operators.infix("-", end, tensor.element(i));
            run.require(margin, false, cause);
        }
    }

    private int[] sizes(List<Expr> expressions, Declaration declaration) {
        int[] sizes = new int[expressions.size()];
        for (int d = 0; d < sizes.length; d++) {
            Tensor size = run.expressions.tensor(expressions.get(d));
            String role = "a size of " + declaration.name().name();
            sizes[d] = size.integer(role);
            if (sizes[d] < 0) throw StanError.fault(role + " is " + sizes[d], "Sizes cannot be negative.");
        }
        return sizes;
    }
}
