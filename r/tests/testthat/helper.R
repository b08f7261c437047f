walk_rate <- function() rate(target = "normal(0, 1)", sampler = "rwm(step=0.5)")$rate

program <- function(text) {
  file <- tempfile(fileext = ".stan")
  writeLines(text, file)
  file
}

# Some minutes of work that can end early.
long_call <- quote(mixrate::burnin(target = "normal(0, 1)", sampler = "rwm(step=0.001)", pairs = 1e5, budget = 1e12))

# Another R, which has this package and runs these expressions.
another_r <- function(...) {
  script <- tempfile(fileext = ".R")
  writeLines(unlist(lapply(list(...), deparse)), script)
  processx::process$new(
    file.path(R.home("bin"), "Rscript"), script,
    stdout = "|", stderr = "|", env = c("current", R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
  )
}

await_progress <- function(process) {
  said <- ""
  while (!grepl("Working for", said) && process$is_alive()) {
    process$poll_io(100)
    said <- paste0(said, process$read_error())
  }
  said
}

is_running <- function(pid) {
  status <- suppressWarnings(system2("ps", c("-o", "stat=", "-p", pid), stdout = TRUE))
  length(status) > 0 && !grepl("Z", status)
}

# Independent normal draws of x, in the layout of a chain from CmdStan.
stan_csv <- function(noise, mean) {
  settings <- c(
    method = "sample", num_samples = nrow(noise), num_warmup = 1000, save_warmup = 0, thin = 1, engaged = 1,
    delta = 0.8, algorithm = "hmc", engine = "nuts", max_depth = 10, metric = "diag_e", sig_figs = 15
  )
  file <- tempfile(fileext = ".csv")
  writeLines(c(
    paste("#", names(settings), "=", settings),
    "lp__,stepsize__,treedepth__,n_leapfrog__,divergent__,x.1,x.2",
    "# Diagonal elements of inverse mass matrix:", "# 1, 1",
    paste(-rowSums(noise^2) / 2, 0.9, 2, 3, 0, mean + noise[, 1], mean + noise[, 2], sep = ","),
    "#  Elapsed Time: 1 seconds (Warm-up)", "#                2 seconds (Total)"
  ), file)
  file
}
