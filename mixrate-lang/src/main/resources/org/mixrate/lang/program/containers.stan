// Functions that build, cut and summarise containers, and a few of single numbers that give ints.

real not_a_number() { return 0.0 / 0.0; }
real log2() { return log(2); }
real log10() { return log(10); }
int is_nan(real x) { return x != x; }
int is_inf(real x) { return abs(x) == positive_infinity(); }
int int_step(real x) { return x > 0; }
int choose(int n, int k) { return k < 0 || k > n ? 0 : to_int(round(exp(-log1p(n) - lbeta(n - k + 1, k + 1)))); }
any beta(any a, any b) { return exp(lbeta(a, b)); }
any multiply_log(any x, any y) { return lmultiply(x, y); }
any binomial_coefficient_log(any x, any y) { return lchoose(x, y); }
any std_normal_qf(any p) { return inv_Phi(p); }

any head(any v, int n) { return segment(v, 1, n); }
any tail(any v, int n) { return segment(v, size(v) - n + 1, n); }
any segment(any v, int i, int n) {
  if (n < 0) fatal_error("cannot give ", n, " elements");
  return v[i:(i + n - 1)];
}
vector col(matrix x, int j) { return x[:, j]; }
row_vector row(matrix x, int i) { return x[i]; }
matrix block(matrix x, int i, int j, int m, int n) { return x[i:(i + m - 1), j:(j + n - 1)]; }
vector sub_col(matrix x, int i, int j, int n) { return x[i:(i + n - 1), j]; }
row_vector sub_row(matrix x, int i, int j, int n) { return x[i, j:(j + n - 1)]; }

vector zeros_vector(int n) { return rep_vector(0, n); }
row_vector zeros_row_vector(int n) { return rep_row_vector(0, n); }
any zeros_array(int n) { return rep_array(0.0, n); }
array[] int zeros_int_array(int n) { return rep_array(0, n); }
vector ones_vector(int n) { return rep_vector(1, n); }
row_vector ones_row_vector(int n) { return rep_row_vector(1, n); }
any ones_array(int n) { return rep_array(1.0, n); }
array[] int ones_int_array(int n) { return rep_array(1, n); }
vector uniform_simplex(int n) { return rep_vector(1.0 / n, n); }
vector one_hot_vector(int n, int k) {
  vector[n] v = zeros_vector(n);
  v[k] = 1;
  return v;
}
vector linspaced_vector(int n, real low, real high) {
  vector[n] v = rep_vector(high, n);
  for (i in 1:(n - 1)) v[i] = low + (i - 1) * ((high - low) / (n - 1));
  return v;
}
row_vector linspaced_row_vector(int n, real low, real high) { return linspaced_vector(n, low, high)'; }
any linspaced_array(int n, real low, real high) { return to_array_1d(linspaced_vector(n, low, high)); }
array[] int linspaced_int_array(int n, int low, int high) {
  array[n] int v = rep_array(high, n);
  int span = high - low + 1;
  for (i in 1:(n > 1 ? n : 0)) {
    v[i] = low + (n > span ? (i - 1) %/% ((n + span - 1) %/% span) : (i - 1) * ((high - low) %/% (n - 1)));
  }
  return v;
}

real mean(any x) {
  if (num_elements(x) == 0) fatal_error("needs at least one element");
  return sum(x) * 1.0 / num_elements(x);
}
real variance(any x) { return num_elements(x) == 1 ? 0 : dot_self(to_vector(x) - mean(x)) / (num_elements(x) - 1); }
real sd(any x) { return sqrt(variance(x)); }
real dot_self(any x) { return sum(square(x)); }
real norm1(any x) { return sum(abs(x)); }
real norm2(any x) { return sqrt(dot_self(x)); }
real squared_distance(real x, real y) { return square(x - y); }
real squared_distance(any x, any y) { return dot_self(to_vector(x) - to_vector(y)); }
real distance(any x, any y) { return sqrt(squared_distance(x, y)); }
any cumulative_sum(any x) {
  any sums = x;
  for (i in 2:size(x)) sums[i] += sums[i - 1];
  return sums;
}
any sort_desc(any x) { return reverse(sort_asc(x)); }
array[] int sort_indices_desc(any x) { return sort_indices_asc(-to_vector(x)); }
// Sorted indices where the order depends on the parameters: each element counts those that go before it.
array[] int ranking__(any x) {
  array[size(x)] int order = zeros_int_array(size(x));
  for (i in 1:size(x)) {
    int place = 1;
    for (j in 1:size(x)) place += j < i ? x[j] <= x[i] : x[j] < x[i];
    for (k in 1:size(x)) order[k] += i * (place == k);
  }
  return order;
}
int rank(any x, int i) {
  int below = 0;
  for (other in x) below += other < x[i];
  return below;
}

real quantile(any x, real p) { return quantile(x, {p})[1]; }
array[] real quantile(any x, array[] real p) {
  any sorted = sort_asc(to_vector(x));
  any values = p;
  require__(to_vector(p) .* (1 - to_vector(p)), "needs probabilities");
  for (k in 1:size(p)) {
    real place = 1 + (size(x) - 1) * p[k];
    values[k] = sorted[to_int(place)];
    if (place > floor(place)) values[k] += (place - floor(place)) * (sorted[to_int(place) + 1] - values[k]);
  }
  return values;
}

any log_softmax(any x) { return x - log_sum_exp(x); }
any softmax(any x) { return exp(x - log_sum_exp(x)); }
real log_mix(any theta, any lp) {
  require__(to_vector(theta) .* (1 - to_vector(theta)), "needs weights from 0 to 1");
  return mixture__(log(to_vector(theta)), lp);
}
real mixture__(vector log_theta, array[] real lp) { return log_sum_exp(log_theta + to_vector(lp)); }
real mixture__(vector log_theta, any lp) {
  real total = 0;
  any terms = as_rows__(lp);
  for (n in 1:rows(terms)) total += log_sum_exp(log_theta + terms[n]');
  return total;
}
