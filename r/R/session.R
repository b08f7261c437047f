# Requests to the Java process, which is started when it is needed.

session <- new.env()
session$id <- 0L

request <- function(method, params = NULL) {
  # The arguments may themselves call mixrate.
  force(params)
  if (is_usable()) {
    before <- session$received
    # A process that has said nothing may have been dying already, and then the request is not at fault.
    reply <- tryCatch(list(exchange(method, params)), mixrate_java_error = function(failure) {
      if (session$received > before) stop(failure)
    })
    if (!is.null(reply)) return(reply[[1]])
  }
  mixrate_close()
  session$log <- tempfile("mixrate")
  session$java <- start_java(session$log)
  session$owner <- Sys.getpid()
  session$folder <- getwd()
  session$received <- 0
  exchange(method, params)
}

# A forked R needs a process of its own, and Java cannot change the folder against which it resolves names of files.
is_usable <- function() {
  identical(session$owner, Sys.getpid()) && session$java$is_alive() && identical(session$folder, getwd())
}

mixrate_close <- function() {
  if (identical(session$owner, Sys.getpid())) {
    session$java$kill()
    unlink(session$log)
  }
  session$owner <- NULL
  invisible()
}

.onUnload <- function(libpath) mixrate_close()

exchange <- function(method, params) {
  id <- session$id <- session$id + 1L
  progress <- new_progress()
  reply <- NULL
  on.exit({
    progress$end()
    # The two sides may no longer agree on whose turn it is, or the process is about to end.
    if (is.null(reply$id) || identical(reply$error$code, 4L)) mixrate_close()
  })
  send(c(list(id = id, method = method), if (!is.null(params)) list(params = params)))
  interruption <- NULL
  reply <- withCallingHandlers(receive(progress), interrupt = function(condition) {
    if (is.null(interruption)) {
      interruption <<- condition
      send(list(method = "cancel", params = list(id = id)))
      invokeRestart("resume")
    }
  })
  # An interrupt that cut nothing short must still stop the caller's loop.
  if (!is.null(interruption) && !isTRUE(reply$result$answer$partial)) {
    signalCondition(interruption)
    invokeRestart("abort")
  }
  if (is.null(reply$error)) return(reply$result)
  fail(if (reply$error$code %in% c(1, -32602)) "mixrate_input_error", reply$error$message)
}

# A process that has ended is found out by the next receive.
send <- function(message) {
  json <- jsonlite::toJSON(
    c(list(jsonrpc = "2.0"), message),
    auto_unbox = TRUE, json_verbatim = TRUE, null = "null", na = "null"
  )
  bytes <- c(charToRaw(enc2utf8(json)), as.raw(10))
  # The pipe takes only so much at a time, and each write returns a copy of the rest.
  for (first in seq(1, length(bytes), by = 65536)) {
    rest <- bytes[first:min(length(bytes), first + 65535)]
    while (length(rest) > 0) rest <- tryCatch(session$java$write_input(rest), error = function(closed) raw())
  }
}

receive <- function(progress) {
  repeat {
    session$java$poll_io(200)
    lines <- session$java$read_output_lines()
    # Options such as -Xlog make Java itself write here.
    for (line in lines[startsWith(lines, "{\"")]) {
      session$received <- session$received + 1
      message <- jsonlite::parse_json(line, simplifyVector = TRUE, simplifyDataFrame = FALSE)
      if (is.null(message$method)) return(message)
      progress$show(message$params$text)
    }
    if (!session$java$is_incomplete_output()) ended()
  }
}

ended <- function() {
  session$java$wait()
  advice <- if (session$received > 0) "The next call starts another." else how_to_install
  opening <- sprintf("The Java process ended with the status %d. %s", session$java$get_exit_status(), advice)
  fail("mixrate_java_error", paste(c(opening, utils::tail(readLines(session$log, warn = FALSE), 20)), collapse = "\n"))
}
