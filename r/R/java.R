# Starts the Java program.

how_to_install <- paste(
  "mixrate needs Java 17 or later. Install it with `sudo apt install default-jre-headless`,",
  "`brew install --cask temurin`, `winget install EclipseAdoptium.Temurin.21.JRE` or",
  "`conda install -c conda-forge openjdk`; or set JAVA_HOME to one that you have."
)

find_java <- function() {
  home <- Sys.getenv("JAVA_HOME")
  java <- unname(Sys.which(if (nzchar(home)) file.path(home, "bin", "java") else "java"))
  if (nzchar(java)) return(java)
  cause <- if (nzchar(home)) sprintf("JAVA_HOME is %s, which has no bin/java.", home) else "Java is missing."
  fail("mixrate_java_error", paste(cause, how_to_install))
}

java_arguments <- function() {
  bundle <- system.file("java", package = "mixrate", mustWork = TRUE)
  given <- Sys.getenv(c("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "MIXRATE_JAVA_OPTS"))
  # Java refuses two collectors, and the user's options, or a file that they name, may pick one.
  picked <- any(grepl("Use\\w+GC|AggressiveHeap|File=|Flags=|@", given))
  files <- file.path(bundle, "bin", c("jvm.options", if (!picked) c("collector.options", "server.options")))
  own <- strsplit(trimws(given[["MIXRATE_JAVA_OPTS"]]), "\\s+")[[1]]
  c(paste0("@", files), own, "-jar", file.path(bundle, "lib", "mixrate.jar"), "serve")
}

start_java <- function(log) {
  # Java reads the names of files in the locale's encoding, and the plain locale has only ASCII.
  plain <- Sys.getlocale("LC_CTYPE") %in% c("C", "POSIX")
  processx::process$new(
    find_java(), java_arguments(),
    stdin = "|", stdout = "|", stderr = log, encoding = "UTF-8",
    env = if (plain) c("current", LC_ALL = "C.UTF-8")
  )
}

fail <- function(class, message) stop(errorCondition(message, class = c(class, "mixrate_error")))
