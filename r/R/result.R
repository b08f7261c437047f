# The answer of a command: a list of its keys, in which tables are data frames.

new_result <- function(reply) {
  structure(
    lapply(reply$answer, decode),
    class = "mixrate_result", text = reply$text, table = decode(reply$table), draws = reply$draws
  )
}

decode <- function(value) {
  if (!is.list(value)) return(value)
  columns <- value[["$columns"]]
  part <- if (is.null(columns)) lapply(value, decode) else list2DF(lapply(columns, decode_column))
  if (is.null(names(part))) part else exact(part)
}

decode_column <- function(column) {
  if (is.null(column$numbers)) return(unlist(column$levels)[unpack(column$codes, "integer") + 1])
  numbers <- unpack(column$numbers)
  replace(numbers, is.nan(numbers), NA)
}

unpack <- function(text, type = "double") {
  bytes <- jsonlite::base64_dec(text)
  readBin(bytes, type, length(bytes) / 4, endian = "little")
}

# A list or a data frame would answer for a missing `rate` with `rateLower`.
exact <- function(part) `class<-`(part, c("mixrate_part", class(part)))
`$.mixrate_part` <- function(x, name) .subset2(x, name)
`$.mixrate_result` <- `$.mixrate_part`

print.mixrate_part <- function(x, ...) {
  print(`class<-`(x, setdiff(class(x), "mixrate_part")), ...)
  invisible(x)
}

print.mixrate_result <- function(x, ...) {
  cat(attr(x, "text"))
  invisible(x)
}

as.data.frame.mixrate_result <- function(x, ...) attr(x, "table")

mixrate_draws <- function(result) {
  draws <- attr(result, "draws")
  if (length(draws$lengths) == 0) fail("mixrate_input_error", "this answer has no draws; mixrate::sample makes them")
  places <- list(
    .chain = rep(seq_along(draws$lengths), draws$lengths),
    .iteration = sequence(draws$lengths),
    .draw = seq_len(sum(draws$lengths))
  )
  exact(list2DF(c(lapply(c(draws$values, draws$sampler), unpack), places)))
}
