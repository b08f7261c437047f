test_that("a list is data, with every digit and in Stan's order", {
  model <- program("
    data { matrix[2, 3] A; array[2, 3, 2] real B; array[2] vector[2] v; array[1] real one; array[0] real none;
           array[2] int flag; array[2] int group; real most; real third; }
    parameters { vector<upper=most>[7] x; }
    model { target += dot_product(x, [A[1, 2], B[2, 1, 2], v[2, 1], one[1], flag[1], group[1], third]); }")
  data <- list(
    A = matrix(1:6, 2), B = array(1:12, c(2, 3, 2)), v = list(c(1, 2), c(5, 6)), one = array(9), none = numeric(),
    flag = c(TRUE, FALSE), group = factor(c("b", "a")), most = Inf, third = 1 / 3
  )
  expect_identical(inspect(model = model, data = data)$gradient, c(3, 8, 5, 9, 1, 2, 1 / 3))
  data$third <- NA
  expect_error(inspect(model = model, data = data), "third.*NA", class = "mixrate_input_error")
})

test_that("a list with the names 1, 2 and so on is a tuple", {
  model <- program("
    data { tuple(real, vector[2]) t; array[2] tuple(int, real) a; }
    parameters { vector[3] x; }
    model { target += dot_product(x, [t.1, t.2[2], a[2].1]); }")
  data <- list(t = list(`2` = c(4, 5), `1` = 3), a = list(list(`1` = 6, `2` = 7), list(`1` = 8, `2` = 9)))
  expect_identical(inspect(model = model, data = data)$gradient, c(3, 5, 8))
})

test_that("whole numbers of 64 bits keep their values, and text is no number", {
  model <- program("
    data { real n; matrix[2, 2] A; matrix[2, 2] B; }
    parameters { vector[3] x; }
    model { target += dot_product(x, [n, A[2, 1], B[1, 2]]); }")
  data <- list(n = 1, A = data.frame(a = c("10", "9"), b = 1), B = diag(2))
  expect_error(inspect(model = model, data = data), "column a holds text", class = "mixrate_input_error")
  skip_if_not_installed("bit64")
  long <- bit64::as.integer64
  data <- list(n = long(2^40), A = data.frame(a = long(c(10, 9)), b = 1), B = structure(long(1:4), dim = c(2L, 2L)))
  expect_identical(inspect(model = model, data = data)$gradient, c(2^40, 9, 3))

  ids <- long(2^52) * 4L + 1:3
  path <- data.frame(from = ids[1:2], to = ids[2:3])
  pairs <- curvature(graph = path, pair = ids[2:3])$pairs
  expect_identical(c(pairs$x, pairs$y), c("18014398509481986", "18014398509481987"))
  p <- matrix(c(0.5, 0.25, 0, 0.5, 0.5, 0.1, 0, 0.25, 0.9), 3)
  metric <- data.frame(a = long(c(0, 1, 4)), b = c(1, 0, 3), c = long(c(4, 3, 0)))
  expect_equal(curvature(matrix = p, metric = metric)$pairs$kappa, c(0, 1 - 3.2 / 4, 1 - 2.2 / 3))
})

test_that("the rows of a matrix of names are pairs", {
  path <- data.frame(from = c("a", "b", "c"), to = c("b", "c", "d"))
  expect_equal(curvature(graph = path, pair = rbind(c("a", "b"), c("b", "c")))$pairs$kappa, c(0.5, 0))
})

test_that("a matrix is a chain, dense or sparse, with its names", {
  p <- matrix(c(0.9, 0.2, 0.1, 0.8), 2, dimnames = list(c("sun", "r\u00e4in"), NULL))
  expect_equal(rate(matrix = p)$rate, 0.7)
  expect_equal(inspect(matrix = p)$points$x, rownames(p))
  expect_error(rate(matrix = t(p)), "transposed", class = "mixrate_input_error")
  expect_error(rate(matrix = matrix(0.5, 3, 2)), "square", class = "mixrate_input_error")
  expect_equal(curvature(matrix = p, metric = 2 - 2 * diag(2))$curvature, 0.3)
  skip_if_not_installed("Matrix")
  expect_equal(rate(matrix = Matrix::Matrix(c(0.9, 0.1, 0.1, 0.9), 2, sparse = TRUE))$rate, 0.8)
})

test_that("distances without labels are matched by order", {
  p <- matrix(c(0.5, 0.25, 0, 0.5, 0.5, 0.1, 0, 0.25, 0.9), 3, dimnames = list(c(3, 1, 2), NULL))
  # On a line W1 is the area between the two distribution functions.
  for (metric in list(dist(c(0, 1, 4)), unname(as.matrix(dist(c(0, 1, 4)))))) {
    expect_equal(curvature(matrix = p, metric = metric)$pairs$kappa, c(0, 1 - 3.2 / 4, 1 - 2.2 / 3))
  }
})

test_that("a matrix is not taken for a list of edges", {
  refused <- function(graph, cause) {
    expect_error(curvature(graph = graph, weights = "ignore"), cause, class = "mixrate_input_error")
  }
  refused(as.data.frame(1 - diag(4)), "adjacency matrix")
  refused(table(c("a", "b", "c"), c("x", "y", "x")), "square")
  refused(read.csv(text = capture.output(write.csv(1 - diag(4)))), "adjacency matrix")
  refused(rbind(c(1, 2), c(2, 3)), "list of 2 edges")
  refused(cbind(a = c(10, 20, 30), b = c(20, 30, 40), w = 2), "list of 3 edges")
  refused(data.frame(id = 1:4, a = c(1, 2, 3, 4), b = c(2, 3, 4, 1)), "source and target")
  refused(matrix(c(5, 2, 7, 3, 4, 9), 3, dimnames = list(c("a", "b", "c"), c("x", "y"))), "labels of its rows")
  refused(as.data.frame(table(from = c("a", "b", "c"), to = c("b", "c", "a"))), "every pair")
  refused(cbind(from = c(10, 20, 30), to = c(20, 30, 40), weight = 1), "list of 3 edges")
})

test_that("a data frame is a list of edges", {
  path <- data.frame(weight = 1, to = c(2, 3, 1e5), from = 1:3)
  expect_equal(as.data.frame(curvature(graph = path))[1:3], data.frame(
    source = c("1", "2", "3"), target = c("2", "3", "100000"), kappa = c(0.5, 0, 0.5)
  ), ignore_attr = "class")
  path$weight <- 1:3
  expect_error(curvature(graph = path), 'weights="length"', class = "mixrate_input_error")
  expect_match(curvature(graph = path, weights = "length")$chain, "with lengths")
  expect_error(curvature(graph = data.frame(from = c("a", NA), to = "b")), "missing", class = "mixrate_input_error")
  expect_equal(curvature(graph = 1 - diag(3))$curvature, 0.75)
  expect_equal(nrow(curvature(graph = cbind(1:20000, 2:20001))$pairs), 20000)
})

test_that("Stan's CSV files are judged", {
  model <- program("data { real m; } parameters { vector[2] x; } model { x ~ normal(m, 1); }")
  set.seed(1)
  files <- replicate(4, stan_csv(matrix(rnorm(2000), ncol = 2), mean = 1))
  expect_equal(check(model = model, data = list(m = 1), run = files)$verdict, "sound")
  expect_error(check(model = model, data = list(m = 2), run = files), "other data", class = "mixrate_input_error")
})
