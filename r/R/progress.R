# Shows the progress of long work: on one line of a console or a notebook, and in a log every five seconds.

new_progress <- function() {
  rewrites <- interactive() || isatty(stdout()) || isTRUE(getOption("jupyter.in_kernel"))
  width <- 0
  due <- 0
  rewrite <- function(text) {
    cat(formatC(text, width = -width), "\r", sep = "")
    utils::flush.console()
    width <<- nchar(text)
  }
  list(
    show = function(text) {
      if (rewrites) {
        # A line that wraps cannot be rewritten.
        rewrite(strtrim(text, getOption("width") - 1))
      } else if (proc.time()[["elapsed"]] >= due) {
        due <<- proc.time()[["elapsed"]] + 5
        message(text)
      }
    },
    end = function() if (width > 0) rewrite("")
  )
}
