# Arguments as the protocol carries them.

encode_flags <- function(flags) {
  twice <- names(flags)[duplicated(names(flags))]
  if (length(twice) > 0) fail("mixrate_input_error", paste(twice[1], "is given more than once; give a vector or a list"))
  encoded <- Map(encode_flag, names(flags), flags)
  if (length(encoded) > 0) encoded
}

encode_flag <- function(name, value) {
  # It would go as null, which leaves the flag out.
  if (identical(unname(value), NA_character_)) fail("mixrate_input_error", paste(name, "is NA"))
  # Named numbers are initial values on the parameters' own scale, and plain ones are coordinates.
  if (name == "start" && !is.null(names(value))) {
    value <- stats::setNames(as.list(from_integer64(value, as.double)), names(value))
  }
  is_file <- is.null(value) || (is.character(value) && is.null(dim(value)))
  if (is_file || !name %in% c("graph", "matrix", "metric")) return(encode_plain(value))
  if (name != "graph" || !is_edge_list(value)) return(encode_matrix(name, from_integer64(value, as.double)))
  # A double cannot tell large identifiers apart.
  encode_edges(as.data.frame(from_integer64(value, as.character)))
}

# A named list is a JSON object, as of data or initial values. Anything else is a list of a flag's values.
encode_plain <- function(value) {
  if (length(value) == 0) return(NULL)
  if (is.list(value)) return(if (is.null(names(value))) lapply(value, encode_plain) else lapply(value, encode_datum))
  if (is.factor(value)) value <- as.character(value)
  value <- from_integer64(value, as.character)
  if (is.character(value)) return(replace(value, TRUE, ifelse(startsWith(value, "~"), path.expand(value), value)))
  if (is.logical(value) && !anyNA(value)) return(value)
  encode_datum(value)
}

# As CmdStan reads it: truth values and factors are whole numbers, a data frame is a matrix, and a list with the
# names 1, 2 and so on is a tuple.
encode_datum <- function(value) {
  value <- from_integer64(value, as.double)
  if (is.data.frame(value)) {
    # data.matrix would put each text's alphabetical rank in its place.
    text <- names(Filter(is.character, value))
    if (length(text) > 0) fail("mixrate_input_error", paste("the column", text[1], "holds text; make it numbers or a factor"))
    value <- data.matrix(value)
  }
  if (inherits(value, "Matrix")) value <- as.matrix(value)
  if (is.list(value)) {
    is_tuple <- length(value) > 0 && setequal(names(value), seq_along(value))
    return(lapply(if (is_tuple) value else unname(value), encode_datum))
  }
  if (is.character(value) || is.null(value)) return(value)
  if (!is.atomic(value) || is.complex(value)) fail("mixrate_input_error", paste("mixrate takes no", class(value)[1]))
  text <- number_text(as.double(value))
  shape <- if (is.null(dim(value))) length(value)[length(value) != 1] else dim(value)
  structure(nest(text, shape), class = "json")
}

# An integer64 keeps its bits in a double. Matrices of R, and all of R until bit64 is loaded, take them for that double.
from_integer64 <- function(value, convert) {
  if (is.data.frame(value)) value[] <- lapply(value, from_integer64, convert)
  if (!inherits(value, "integer64")) return(value)
  loadNamespace("bit64")
  structure(convert(value), dim = dim(value), dimnames = dimnames(value))
}

# All 17 digits, which jsonlite does not write. What is not finite goes as a word.
number_text <- function(numbers) sprintf(c("\"%f\"", "%.17g")[is.finite(numbers) + 1], numbers)

# R's last index runs slowest, and JSON's fastest.
nest <- function(text, shape) {
  for (k in rev(seq_along(shape))) {
    cells <- matrix(text, prod(shape[seq_len(k - 1)]), shape[k])
    text <- sprintf("[%s]", vapply(seq_len(nrow(cells)), function(row) paste(cells[row, ], collapse = ","), ""))
  }
  text
}

# An adjacency matrix is square or a table of counts, and as a data frame has the same names on both sides.
is_edge_list <- function(value) {
  if (is.data.frame(value)) return(!setequal(rownames(value), names(value)))
  is.matrix(value) && !is.table(value) && (is.character(value) || (ncol(value) %in% 2:3 && nrow(value) != ncol(value)))
}

encode_edges <- function(frame) {
  column <- function(cells) {
    if (!is.numeric(cells)) return(I(as.character(cells)))
    structure(nest(ifelse(is.na(cells), "null", number_text(as.double(cells))), length(cells)), class = "json")
  }
  list(`$kind` = "edges", columns = lapply(frame, column), labelled = !all(grepl("^[0-9.]+$", rownames(frame))))
}

encode_matrix <- function(name, value) {
  if (inherits(value, "sparseMatrix")) {
    # A symmetric, triangular or pattern matrix does not store all its entries.
    entries <- Matrix::mat2triplet(methods::as(methods::as(value, "dMatrix"), "generalMatrix"))
  } else {
    # as.matrix numbers the rows of distances that have no labels.
    value <- if (inherits(value, "dist") && is.null(labels(value))) unname(as.matrix(value)) else as.matrix(value)
    if (!is.numeric(value) && !is.logical(value)) fail("mixrate_input_error", paste0(name, ": its entries must be numbers"))
    places <- which(is.na(value) | value != 0, arr.ind = TRUE)
    entries <- list(i = places[, 1], j = places[, 2], x = value[places])
  }
  list(
    `$kind` = "matrix", shape = dim(value),
    rowNames = I(as.character(rownames(value))), columnNames = I(as.character(colnames(value))),
    rows = pack(as.integer(entries$i - 1)), columns = pack(as.integer(entries$j - 1)),
    values = pack(as.double(entries$x))
  )
}

pack <- function(numbers) {
  gsub("\n", "", jsonlite::base64_enc(writeBin(numbers, raw(), endian = "little")), fixed = TRUE)
}
