test_that("a process that died is restarted", {
  before <- walk_rate()
  tools::pskill(session$java$get_pid(), tools::SIGKILL)
  expect_identical(walk_rate(), before)
})

test_that("names of files follow the working folder", {
  walk_rate()
  before <- setwd(tempdir())
  on.exit(setwd(before))
  writeLines("a b", "edges.txt")
  expect_equal(curvature(graph = "edges.txt")$states, 2)
})

test_that("missing Java is explained", {
  mixrate_close()
  home <- Sys.getenv("JAVA_HOME")
  Sys.setenv(JAVA_HOME = tempdir())
  on.exit(Sys.setenv(JAVA_HOME = home))
  expect_error(walk_rate(), "apt install", class = "mixrate_java_error")
})

test_that("progress shows, and an interrupt gives the partial answer", {
  skip_on_os("windows")
  child <- another_r(bquote(answer <- .(long_call)), quote(cat(answer$partial)))
  expect_match(await_progress(child), "Working for")
  child$interrupt()
  child$wait(60000)
  expect_equal(child$read_output(), "TRUE")
})

test_that("the process ends with R", {
  skip_on_os("windows")
  child <- another_r(quote(invisible(mixrate::mixrate_commands())), quote(cat(mixrate:::session$java$get_pid())), long_call)
  await_progress(child)
  pid <- as.integer(child$read_output())
  expect_true(is_running(pid))
  tools::pskill(child$get_pid(), tools::SIGKILL)
  for (wait in 1:100) if (is_running(pid)) Sys.sleep(0.1)
  expect_false(is_running(pid))
})
