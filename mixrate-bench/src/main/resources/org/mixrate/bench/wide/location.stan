data {
  int N;
  vector[N] y;
}
parameters {
  real centre;
}
model {
  centre ~ normal(0, 10);
  y ~ student_t(4, centre, 1);
}
