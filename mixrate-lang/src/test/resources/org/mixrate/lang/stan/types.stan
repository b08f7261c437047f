// Every kind of parameter. Each case weighs the elements unequally, so their order matters.
functions {
  real weigh(vector v) {
    real total = 0;
    for (i in 1:size(v)) total += sin(i + v[i]);
    return total;
  }
  real shifted_jacobian(real u) {
    jacobian += u;
    return 2 + exp(u);
  }
}
data {
  int which;
}
transformed data {
  array[22] int on = rep_array(0, 22);
  on[which] = 1;
  vector[3] floors = [-1, negative_infinity(), 2]';
  vector[3] ceilings = [1, 4, positive_infinity()]';
}
parameters {
  real<lower=-1> a;
  array[on[1]] vector<upper=3>[2] below;
  array[on[2], 2] row_vector<lower=-2, upper=5>[3] between;
  array[on[3]] real<lower=a, upper=2 * a + 3> moving;
  vector<lower=floors[:3 * on[4]], upper=ceilings[:3 * on[4]]>[3 * on[4]] mixed;
  array[on[5]] vector<offset=a, multiplier=a + 1>[3] affine;
  array[on[6]] real<multiplier=2.5> scaled;
  array[2 * on[7]] matrix[2, 3] plain;
  array[2 * on[8]] simplex[4] shares;
  array[on[9]] simplex[1] whole;
  array[on[10]] ordered[4] sorted;
  array[on[11]] positive_ordered[3] rising;
  array[on[12]] unit_vector[3] direction;
  array[on[13]] sum_to_zero_vector[4] balanced;
  array[on[14]] cholesky_factor_corr[4] L_corr;
  array[on[15]] corr_matrix[4] correlation;
  array[on[16]] cov_matrix[3] covariance;
  array[on[17]] cholesky_factor_cov[4, 2] L_tall;
  array[on[18]] cholesky_factor_cov[3] L_square;
  array[on[19]] matrix<lower=0>[2, 2] positive;
  array[on[20]] real<offset=-3> moved;
}
transformed parameters {
  real<lower=0> b = on[21] ? shifted_jacobian(a) : square(a);
  simplex[2] pair = [inv_logit(a), inv_logit(-a)]';
  cov_matrix[2] checked = [[b + 1, 0.5], [0.5, 2]];
}
model {
  target += cos(a) + b + on[22] * (pair[2] + checked[1, 1]);
  for (x in below) target += weigh(x);
  for (xs in between) target += weigh(append_col(xs[1], xs[2])');
  target += weigh(to_vector(moving)) + weigh(to_vector(scaled)) + weigh(to_vector(moved));
  target += weigh(mixed);
  for (x in affine) target += weigh(x);
  for (k in 1:size(plain)) target += k * weigh(to_vector(plain[k]));
  for (k in 1:size(shares)) target += k * weigh(shares[k]);
  for (x in whole) target += a * weigh(x);
  for (x in sorted) target += weigh(x);
  for (x in rising) target += weigh(x);
  for (x in direction) target += weigh(x);
  for (x in balanced) target += weigh(x);
  for (x in L_corr) target += weigh(to_vector(x));
  for (x in correlation) target += weigh(to_vector(x));
  for (x in covariance) target += weigh(to_vector(x));
  for (x in L_tall) target += weigh(to_vector(x));
  for (x in L_square) target += weigh(to_vector(x));
  for (x in positive) target += weigh(to_vector(x));
}
