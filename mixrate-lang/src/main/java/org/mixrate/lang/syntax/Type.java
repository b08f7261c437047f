package org.mixrate.lang.syntax;

import java.util.List;
import java.util.Map;

/**
 * A declared type, such as {@code array[N] vector<lower=0>[K]}.
 *
 * @param bounds by name: lower, upper, offset and multiplier
 */
public record Type(List<Expr> arraySizes, String element, List<Expr> sizes, Map<String, Expr> bounds) {}
