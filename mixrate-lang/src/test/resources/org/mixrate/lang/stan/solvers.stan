// Differential equations. The reference values are solved to a tolerance far below that of the test.
functions {
  vector spring(real t, vector y, real damping, vector forcing, array[] int which) {
    return [y[2], -y[which[1]] - damping * y[2] + forcing[1] * sin(forcing[2] * t)]';
  }
  vector kinetics(real t, vector y, array[] real k) {
    real lost = k[1] * y[1] - k[2] * y[2] * y[3];
    return [-lost, lost - k[3] * square(y[2]), k[3] * square(y[2])]';
  }
  array[] real dosed(real t, array[] real y, array[] real theta, array[] real x_r, array[] int x_i) {
    real dose = 0;
    if (t > 0) dose = x_r[1] * exp(-theta[1] * t);
    return {dose - theta[2] * y[1] / (x_i[1] + y[1])};
  }
  real weigh(array[] vector y) {
    real total = 0;
    for (n in 1:size(y)) total += dot_self(y[n] + n) / n;
    return total;
  }
}
data {
  int which;
}
transformed data {
  array[3] real ts = {0.5, 2, 6};
  array[1] real x_r = {3.0};
  array[1] int x_i = {2};
  vector[2] push = [1, 2]';
}
parameters {
  real a, b;
  vector[2] v;
}
model {
  if (which == 1) target += weigh(ode_rk45_tol(spring, v, 0, ts, 1e-11, 1e-11, 100000, exp(a), [b, 2]', {1}));
  if (which == 2) {
    target += weigh(ode_rk45_tol(spring, v, a - 1, {exp(b), 3, 3, 4 + a}, 1e-11, 1e-11, 100000, 0.3, push, {1}));
  }
  if (which == 3) {
    array[3] vector[3] y = ode_bdf_tol(kinetics, [1, 0, 0]', 0, {0.4, 40, 4000}, 1e-12, 1e-14, 1000000,
        {0.04 * exp(a), 1e4 * exp(b), 3e7 * exp(v[1])});
    for (n in 1:3) target += sum(log(y[n]));
  }
  if (which == 4) {
    target += to_matrix(integrate_ode_bdf(dosed, {exp(v[1])}, 0, ts, {exp(a), exp(b)}, x_r, x_i, 1e-12, 1e-12, 1e6));
  }
  if (which == 5) {
    target += to_matrix(integrate_ode_rk45(dosed, {exp(v[1])}, 0, ts, {exp(a), exp(b)}, x_r, x_i, 1e-11, 1e-11, 1e6));
  }
}
