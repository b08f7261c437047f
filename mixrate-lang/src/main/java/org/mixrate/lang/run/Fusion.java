package org.mixrate.lang.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.mixrate.lang.ir.Derivatives;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.quantile.QuantileFamily;
import org.mixrate.lang.run.Instruction.Form;

/**
 * Turns nodes into few loops. A loop costs about the same whatever it multiplies and adds, so factors that all lanes
 * share, and one product, wait until a sum can take them along.
 */
final class Fusion {
    private static final int NONE = Integer.MIN_VALUE;

    private final ExpressionGraph graph;
    private final Node zero;
    private final Node one;
    private final List<Instruction> instructions = new ArrayList<>();
    /** The shared numbers, which s and t count. */
    final List<Node> scalars = new ArrayList<>();

    private final Map<Node, Term> terms = new HashMap<>();
    private final Map<Term, Integer> forced = new HashMap<>();
    private final Map<List<Integer>, Integer> products = new HashMap<>();
    private final Map<Integer, Integer> decays = new HashMap<>();
    private final Map<Integer, Integer> tails = new HashMap<>();
    /** Temporaries that turned out to be results. */
    private final Map<Integer, Integer> renamed = new HashMap<>();

    /** scale × a × b, without the registers that are {@link #NONE}. */
    private static final class Term {
        final Node scale;
        final int a;
        final int b;
        final boolean absorbing;

        Term(Node scale, int a, int b, boolean absorbing) {
            this.scale = scale;
            this.a = a;
            this.b = b;
            this.absorbing = absorbing;
        }

        boolean isShared() {
            return a == NONE;
        }
    }

    Fusion(ExpressionGraph graph) {
        this.graph = graph;
        zero = graph.constant(0);
        one = graph.constant(1);
    }

    void write(Node value, int out, int addend) {
        Term term = term(value);
        if (addend != Routine.NO_ADDEND) {
            sum(term, plain(addend), out);
            instructions.get(instructions.size() - 1).accumulates = true;
        } else {
            int register = force(term);
            if (register >= 0 || renamed.putIfAbsent(register, out) != null) sum(plain(register), shared(zero), out);
        }
    }

    Instruction[] instructions() {
        for (Instruction instruction : instructions) {
            instruction.out = renamed.getOrDefault(instruction.out, instruction.out);
            int[] operands = instruction.operands;
            for (int k = 0; k < operands.length; k++) operands[k] = renamed.getOrDefault(operands[k], operands[k]);
        }
        // A shortcut, such as a coin, leaves the steps of the long way unread.
        Set<Integer> read = new HashSet<>();
        Deque<Instruction> needed = new ArrayDeque<>();
        for (int i = instructions.size() - 1; i >= 0; i--) {
            Instruction instruction = instructions.get(i);
            if (instruction.out < 0 && !read.contains(instruction.out)) continue;
            needed.push(instruction);
            for (int operand : instruction.operands) read.add(operand);
        }
        return needed.toArray(new Instruction[0]);
    }

    private Term term(Node root) {
        for (Node node : terms.containsKey(root) ? List.<Node>of() : Node.schedule(root)) {
            if (!terms.containsKey(node)) terms.put(node, translate(node));
        }
        return terms.getOrDefault(root, shared(root));
    }

    private Term translate(Node node) {
        if (Routine.isLanes(node)) return plain((int) node.immediate() / 2);
        boolean shared = true;
        for (int k = 0; k < node.arity(); k++) shared &= term(node.argument(k)).isShared();
        if (shared) return shared(node);
        Term a = term(node.argument(0));
        Term b = term(node.argument(node.arity() - 1));
        return switch (node.op()) {
            case ADD -> plain(sum(a, b, NONE));
            case SUB -> plain(sum(a, scaled(b, graph.negate(b.scale), false), NONE));
            case MUL, ABSORBING_MUL -> product(a, b, node.op() == Op.ABSORBING_MUL);
            case DIV, ABSORBING_DIV -> quotient(node, a, b);
            case INTEGER_POW -> node.immediate() == 2 ? product(a, a, false) : primitive(node);
            case INV_LOGIT -> withDecay(Form.LOGISTIC, a);
            case PHI -> normal(signed(a));
            case LESS -> a.isShared() ? primitive(node) : less(node, b);
            case EXP -> exp(node);
            case SELECT ->
                node.argument(1).is(0) && node.argument(2).is(1)
                        ? term(graph.sub(one, node.argument(0)))
                        : primitive(node);
            case LOG_SUM_EXP -> logSumExp(node, a, b);
            default -> primitive(node);
        };
    }

    private int sum(Term x, Term y, int out) {
        boolean simpler = x.b == NONE && (y.b != NONE || (y.absorbing && !x.absorbing));
        if (simpler || (x.isShared() && !y.isShared())) return sum(y, x, out);
        if (x.isShared()) return emit(new Instruction(Form.FILL, out), graph.add(x.scale, y.scale), zero);
        // Only the first term of a loop can absorb.
        if (y.absorbing) y = plain(force(y));
        Instruction instruction;
        if (y.isShared()) {
            instruction =
                    x.b == NONE ? new Instruction(Form.SCALE, out, x.a) : new Instruction(Form.PRODUCT, out, x.a, x.b);
        } else if (x.b == NONE) {
            instruction = new Instruction(Form.SCALE_ADD, out, x.a, y.a);
        } else {
            instruction = new Instruction(Form.PRODUCT_ADD, out, x.a, x.b, core(y));
        }
        instruction.absorbing = x.absorbing;
        return emit(instruction, x.scale, y.scale);
    }

    private Term product(Term x, Term y, boolean absorbing) {
        Node scale = absorbing ? graph.absorbingMul(x.scale, y.scale) : graph.mul(x.scale, y.scale);
        if (x.isShared() || y.isShared()) return scaled(x.isShared() ? y : x, scale, absorbing);
        return new Term(scale, core(x), core(y), absorbing || x.absorbing || y.absorbing);
    }

    private Term quotient(Node node, Term x, Term y) {
        boolean absorbing = node.op() == Op.ABSORBING_DIV;
        Node scale = graph.div(x.scale, y.scale);
        if (y.isShared()) return scaled(x, scale, absorbing);
        Instruction instruction = new Instruction(Form.PRIMITIVE, NONE, core(x), core(y));
        return new Term(scale, primitive(instruction, node), NONE, absorbing || x.absorbing);
    }

    /** The value and the slopes of a sum in logs all come from one exponential. */
    private Term logSumExp(Node node, Term a, Term b) {
        if (node.argument(0).is(0) || node.argument(1).is(0)) return withDecay(Form.SOFTPLUS, a.isShared() ? b : a);
        int decay = decay(signed(term(Derivatives.logRatio(graph, node.argument(0), node.argument(1)))).a);
        return plain(emit(new Instruction(Form.SOFT_MAXIMUM, NONE, force(a), force(b), decay), zero, zero));
    }

    private Term withDecay(Form form, Term argument) {
        Term u = signed(argument);
        return plain(emit(new Instruction(form, NONE, u.a, decay(u.a)), u.scale, zero));
    }

    private Term normal(Term u) {
        int tail = tails.computeIfAbsent(u.a, a -> emit(new Instruction(Form.NORMAL_TAIL, NONE, a), zero, zero));
        return plain(emit(new Instruction(Form.NORMAL, NONE, u.a, tail), u.scale, zero));
    }

    private Term less(Node node, Term level) {
        Node function = node.argument(0);
        if (function.op() == Op.LOG && function.argument(0).op() == Op.PHI)
            function = graph.apply(Op.LOG_PHI, function.argument(0).argument(0));
        if (!Coins.covers(function.op())) return primitive(node);
        Term u = signed(term(function.argument(0)));
        Instruction instruction = new Instruction(Form.COIN, NONE, u.a, force(level));
        instruction.op = function.op();
        return plain(emit(instruction, u.scale, zero));
    }

    /** A gamma draw is written as the exponential of its log, or of minus that, but is quicker to find directly. */
    private Term exp(Node node) {
        Node power = node.argument(0);
        boolean negated = power.op() == Op.MUL && power.argument(0).is(-1);
        Node log = negated ? power.argument(1) : power;
        if (log.op() != Op.QUANTILE || log.immediate() != QuantileFamily.LOG_GAMMA.code()) return primitive(node);
        Node gamma = graph.quantile(QuantileFamily.GAMMA.code(), log.argument(0), log.argument(1));
        return term(negated ? graph.div(one, gamma) : gamma);
    }

    /** The term as ±1 times a register. */
    private Term signed(Term term) {
        return term.scale.is(-1) ? new Term(term.scale, core(term), NONE, false) : plain(force(term));
    }

    private int decay(int register) {
        Integer decay = decays.get(register);
        if (decay == null) {
            decay = emit(new Instruction(Form.DECAY, NONE, register), zero, zero);
            decays.put(register, decay);
        }
        return decay;
    }

    private Term primitive(Node node) {
        int[] operands = new int[node.arity()];
        for (int k = 0; k < operands.length; k++) operands[k] = force(term(node.argument(k)));
        return plain(primitive(new Instruction(Form.PRIMITIVE, NONE, operands), node));
    }

    private int primitive(Instruction instruction, Node node) {
        instruction.op = node.op();
        instruction.immediate = node.immediate();
        return emit(instruction, zero, zero);
    }

    /** A register that holds the whole term. */
    private int force(Term term) {
        if (term.scale.is(1)) return core(term);
        Integer register = forced.get(term);
        if (register == null) {
            register = sum(term, shared(zero), NONE);
            forced.put(term, register);
        }
        return register;
    }

    /** A register that holds the term without its scale. */
    private int core(Term term) {
        if (term.b == NONE && !term.isShared()) return term.a;
        List<Integer> key = List.of(term.a, term.b, term.absorbing ? 1 : 0);
        Integer register = products.get(key);
        if (register == null) {
            register = sum(scaled(term, one, false), shared(zero), NONE);
            products.put(key, register);
        }
        return register;
    }

    /** An instruction whose result has no register yet gets a temporary. */
    private int emit(Instruction instruction, Node s, Node t) {
        if (instruction.out == NONE) instruction.out = ~instructions.size();
        instruction.s = scalars.size();
        instruction.t = scalars.size() + 1;
        scalars.add(s);
        scalars.add(t);
        instructions.add(instruction);
        return instruction.out;
    }

    private static Term scaled(Term term, Node scale, boolean absorbing) {
        return new Term(scale, term.a, term.b, absorbing || term.absorbing);
    }

    private Term plain(int register) {
        return new Term(one, register, NONE, false);
    }

    private static Term shared(Node value) {
        return new Term(value, NONE, NONE, false);
    }
}
