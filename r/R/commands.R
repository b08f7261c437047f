# A function for each command.

mixrate_run <- function(.command, ...) {
  arguments <- list(...)
  keys <- if (is.null(names(arguments))) character(length(arguments)) else names(arguments)
  params <- list(
    command = .command,
    operands = lapply(unname(arguments[keys == ""]), encode_plain),
    flags = encode_flags(arguments[keys != ""])
  )
  result <- new_result(request("run", params))
  if (result$partial) warning("mixrate was interrupted; the answer is partial", call. = FALSE)
  result
}

check <- function(...) mixrate_run("check", ...)
rate <- function(...) mixrate_run("rate", ...)
curvature <- function(...) mixrate_run("curvature", ...)
burnin <- function(...) mixrate_run("burnin", ...)
runlength <- function(...) mixrate_run("runlength", ...)
tune <- function(...) mixrate_run("tune", ...)
compare <- function(...) mixrate_run("compare", ...)
inspect <- function(...) mixrate_run("inspect", ...)
verify <- function(...) mixrate_run("verify", ...)
thesis <- function(...) mixrate_run("thesis", ...)

# R has functions of these two names, which library(mixrate) masks. A call that names no chain is meant for them.
sample <- function(...) if (names_a_chain(...)) mixrate_run("sample", ...) else base::sample(...)
profile <- function(...) if (names_a_chain(...)) mixrate_run("profile", ...) else stats::profile(...)

names_a_chain <- function(...) {
  keys <- ...names()
  length(keys) > 0 && all(nzchar(keys)) && !any(keys %in% c("x", "fitted"))
}

mixrate_commands <- function() {
  commands <- request("commands")
  data.frame(name = pluck(commands, "name"), summary = pluck(commands, "summary"))
}

mixrate_flags <- function(command) {
  commands <- request("commands")
  known <- pluck(commands, "name")
  flags <- commands[[match(match.arg(command, known), known)]]$flags
  data.frame(name = pluck(flags, "name"), help = pluck(flags, "help"))
}

pluck <- function(records, key) vapply(records, `[[`, "", key)
