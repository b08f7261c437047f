test_that("every command has a function", {
  expect_gte(nrow(mixrate_commands()), 11)
  expect_equal(setdiff(mixrate_commands()$name, getNamespaceExports("mixrate")), character())
  expect_true("adapt_delta" %in% mixrate_flags("check")$name)
})

test_that("an answer has keys, a table and a text", {
  answer <- rate(target = "normal(0, 1)", sampler = "rwm(step=0.5)")
  expect_equal(answer$rate, 0.9177, tolerance = 1e-4)
  expect_identical(as.data.frame(answer)$rate, answer$rate)
  expect_output(print(answer), "converges at rate 0.9177")
  expect_null(answer$rateL)
})

test_that("vectors and lists are the values of a flag", {
  walk <- list(target = "normal(0, 1)", sampler = "ula(step=1)")
  expect_identical(do.call(profile, c(walk, list(at = c(1 / 3, 2))))$points$x, c(1 / 3, 2))
  expect_equal(do.call(profile, c(walk, list(range = c(0, 1, 3))))$points$w, rep(0.5, 3))
  expect_equal(do.call(curvature, c(walk, list(pair = list(c(0, 1), c(2, 3)))))$pairs$y, c(1, 3))
  samplers <- c("rwm(step=2)", "mala(step=1)")
  expect_equal(as.data.frame(compare(target = "normal(0, 1)", sampler = samplers))$sampler, samplers)
})

test_that("bad input is refused with its cause", {
  expect_error(rate(target = "nromal(0, 1)", sampler = "rwm(step=1)"), "^target: ", class = "mixrate_input_error")
  expect_error(rate(targt = "normal(0, 1)"), "did you mean target", class = "mixrate_input_error")
  expect_error(rate(target = function(x) x), "takes no function", class = "mixrate_input_error")
  expect_error(rate(matrix = diag(2), metric = NA_character_), "metric is NA", class = "mixrate_input_error")
  expect_error(rate(seed = 1, seed = 2), "more than once", class = "mixrate_input_error")
})

test_that("R's own sample and profile still work", {
  expect_setequal(sample(5), 1:5)
  expect_length(sample(x = 1:5, size = 2), 2)
  expect_s3_class(profile(nls(mpg ~ a + b / wt, mtcars, list(a = 1, b = 1))), "profile")
})

test_that("no part of an answer takes a name for a longer one", {
  answer <- sample(model = program("parameters { real mu_raw; } model { mu_raw ~ normal(0, 1); }"), draws = 400)
  expect_null(answer$summary$mu)
  expect_null(answer$summary$mu_raw$mea)
  expect_null(as.data.frame(answer)$mea)
  expect_null(mixrate_draws(answer)[1:5, ]$mu)
  expect_identical(as.data.frame(answer)$mean, answer$summary$mu_raw$mean)
  expect_false(any(grepl("mixrate_part", capture.output(answer$summary))))
  expect_named(jsonlite::fromJSON(jsonlite::toJSON(answer$summary)), "mu_raw")
})

test_that("the draws are those of the summary", {
  answer <- sample(target = "normal(3, 1)", draws = 1001)
  draws <- mixrate_draws(answer)
  expect_equal(nrow(draws), 1001)
  expect_equal(mean(draws$x), answer$summary$x$mean)
  expect_equal(max(draws$.chain), answer$chains)
})
