package org.mixrate.result;

/** How a chain was read. A law on the line, a model and a finite chain have no figure in common, so each record has its own. */
public interface InspectionResult extends Result {}
