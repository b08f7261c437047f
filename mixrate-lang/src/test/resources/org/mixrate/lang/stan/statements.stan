// Statements, indices and operators, with conditions on data and on parameters.
functions {
  real weigh(vector v) {
    real total = 0;
    for (i in 1:size(v)) total += sin(i + v[i]);
    return total;
  }
  real weigh(matrix m) { return weigh(to_vector(m)) + 0.1 * rows(m); }
  real half(real x) { return x / 2; }
  int half(int n) { return n %/% 2; }
  real third(real x) { return x / 3; }
  real huber(real x) {
    if (x > 0.5) return x - 0.25;
    else if (x < -0.5) return -x - 0.25;
    return square(x);
  }
  real power(real x, int n) { return n == 0 ? 1 : x * power(x, n - 1); }
  real fold_down(real x) {
    if (x < 1) return x;
    return sin(x) + fold_down(x - 1);
  }
  int first_above(vector v, real level) {
    for (i in 1:size(v)) if (v[i] > level) return i;
    return size(v);
  }
  real root(real x) {
    real guess = 1;
    while (abs(square(guess) - x) > 1e-14 * x) guess = (guess + x / guess) / 2;
    return guess;
  }
  real safe_log(real x) {
    if (x > -5) return log(x + 5);
    reject("too low: ", x);
  }
  void prior_lp(vector v, data real scale) { target += -dot_self(v) / scale; }
  real tilt_lpdf(real y, real mu) { return -abs(y - mu)^1.5; }
  real tilt_lcdf(real y, real mu) { return -log1p_exp(mu - y); }
  real tilt_lccdf(real y, real mu) { return -log1p_exp(y - mu); }
  real coin_lpmf(array[] int y, real p) { return sum(y) * log(p); }
  real never_called_rng(real x) { return normal_rng(x, 1); }
}
data {
  int which;
}
transformed data {
  array[4] int picks = {3, 1, 3, 2};
  array[2, 3] int grid = {{1, 2, 3}, {4, 5, 6}};
  matrix[2, 3] D = [[1, 0, -2], [0.5, 3, 0]];
  int seven = 7;
}
parameters {
  real a, b;
  vector[4] v;
  matrix[2, 3] M;
}
model {
  if (which == 1) target += (1 / 2) * a + (seven / 2) * b + (-seven / 2) * v[1] + (-seven % 3) * v[2] + seven %/% 2 * v[3] + 2^-1 * v[4];
  if (which == 2) target += half(seven) * a + half(7.0) * b + third(seven) * v[1] + (seven > 0 ? 1 : 2.5) / 2 * v[2] + (seven > 0 ? 1 : 2) / 2 * v[3];
  if (which == 3) target += -a^2 + 2^b^2 - (-v[1])^3 + a / b / v[2] - a - b - v[3] + !0 * v[4] + (a < b) * v[1] + (a == a) * b + (a != b);
  if (which == 4) target += weigh(v[picks]) + weigh(v[2:3]) + weigh(v[:2]) + weigh(v[3:]) + weigh(v[:]) + weigh(v[3:2]);
  if (which == 5) target += weigh(M[2]') + weigh(M[, 3]) + weigh(M[:, 2:]) + weigh(M[{2, 1, 2}, picks]) + M[2][3] + M[:, 2][2] + M[{2, 1}][1, 2];
  if (which == 6) {
    array[2] matrix[2, 3] A = {M, M .* M};
    array[2, 2] vector[4] B = rep_array(v, 2, 2);
    A[1, 2] = v[1:3]';
    A[2][:, 1] = [a, b]';
    B[2, 1, picks[2:]] = [a, b, a * b]';
    B[:, 2, 4] = {b, a};
    target += weigh(A[1]) + 2 * weigh(A[2]) + weigh(B[2, 1]) + weigh(to_vector(B[:, 2, 4])) + weigh(to_matrix(A[:, 2])) + grid[2, 1] * a;
  }
  if (which == 7) {
    vector[4] w = v;
    matrix[2, 3] P = M;
    w[2:4] = w[1:3];
    w += a;
    w .*= v;
    w[1] -= b;
    w ./= 2 + v;
    w /= 3;
    P *= [[1, 2, 3], [0, 1, 0], [2, 0, a]];
    P[2] *= b;
    target += weigh(w) + weigh(P);
  }
  if (which == 8) target += weigh(M * D') + weigh(D' * M) + weigh(M' * M) + weigh(D * v[:3]) + weigh((v[:2]' * D)') + v' * v + weigh(v * M[1]) + M[1] * D[2]';
  if (which == 9) target += weigh(a ./ (2 + v)) + weigh((2 + v) .^ a) + weigh(2 .^ v) + weigh(-M / b) + weigh(1 - v * a) + weigh(M ./ (2 + M)) + weigh(v .* v * 2);
  if (which == 10) for (x in v) target += huber(x) * a;
  if (which == 11) target += power(a, 5) + fold_down(30 + 10 * b);
  if (which == 12) target += v[first_above(v, a)] * b + first_above(v, b) * a;
  if (which == 13) target += root(3 + a) + root(1e12 * exp(b)) / 1e6;
  if (which == 14) for (x in M) target += x > 0 ? sqrt(x) * a : log(-x) * b;
  if (which == 15) {
    real total = 0;
    for (i in 1:4) {
      if (v[i] < -0.3) continue;
      for (j in 1:3) {
        if (M[1, j] > v[i]) break;
        total += v[i] * M[2, j];
      }
      if (total > 0.4) break;
      total += a;
    }
    target += square(total);
  }
  if (which == 16) {
    int count = 0;
    vector[4] w = v;
    for (x in v) count += x > 0;
    for (i in 1:count) target += i * a;
    w[max(count, 1)] = b;
    target += weigh(w) + (count %/% 2) * b + (count % 2) * a;
  }
  if (which == 17) {
    int i = 1;
    while (i <= 4 && v[i] < 0.5) i += 1;
    target += i * a + (a > 0 && log(a) < b || b < -0.5) * v[1];
  }
  if (which == 18) {
    prior_lp(v, 3);
    a ~ tilt(b) T[-3, ];
    picks ~ coin(inv_logit(b));
    target += safe_log(a) + tilt_lpdf(b | v[1]) + tilt_lupdf(v[2] | 1);
  }
  if (which == 19) {
    profile("all") {
      target += v;
      target += M .* M;
      target += {a, b * b};
      target += normal_lpdf(v | a, 2) + v * b;
      target += -2 * (sum(exp(v)) - normal_lpdf(a | b, 1)) / 3;
    }
  }
  if (which == 20) {
    if (a > 0) b ~ normal(v[1], 2);
    else target += cauchy_lpdf(b | v[2], 3);
    if (b > 0) picks ~ poisson(exp(a));
    if (v[1] > 0) v ~ normal(a, exp(b));
  }
  if (which == 21) {
    real x = 0;
    for (k in 1:40) x = 0.9 * x + tanh(a * k + b * x);
    target += x + (2 + a)^seven + a^(seven - 4) + pow(b, 2) + abs(a)^b;
  }
  if (which == 22) {
    vector[3] terms = [negative_infinity(), a, b]';
    target += log_sum_exp(terms) + log_sum_exp(log_sum_exp(terms[1], terms[1]), v[1]) + fmax(not_a_number(), v[2]) + is_nan(a) + is_inf(terms[1]) * v[3];
  }
}
generated quantities {
  real draw = never_called_rng(a);
  array[2] real both = {draw, a};
}
