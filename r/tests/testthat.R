library(testthat)
library(mixrate)

test_check("mixrate")
