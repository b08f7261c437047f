"""Writes primitives.csv: each function at doubles given in hexadecimal, to 40 digits, by mpmath at 1200 bits."""

import random

import mpmath as mp

mp.mp.prec = 1200
random.seed(1)
functions = {
    "exp": mp.exp,
    "log": mp.log,
    "sin": mp.sin,
    "cos": mp.cos,
    "atan": mp.atan,
    "logistic": lambda x: 1 / (1 + mp.exp(-x)),
    "softplus": lambda x: mp.log1p(mp.exp(x)),
    "density": mp.npdf,
    "reciprocal": lambda x: 1 / x,
    "logCdf": lambda x: mp.log(mp.ncdf(x)),
    "hazard": lambda x: mp.npdf(x) / mp.ncdf(x),
    "pow 2": lambda x: x**2,
    "pow 7": lambda x: x**7,
    "pow -3": lambda x: x**-3,
    "pow 0.5": mp.sqrt,
    "pow -1.75": lambda x: x ** mp.mpf(-1.75),
}
hard = [5e-324, 1e-300, 1e-9, 0.6931471805599453, 1.0, 1.5707963267948966, 3.141592653589793, 37.0, 701.0, 710.0, 746.0]
print("# Written by primitives.py, with mpmath", mp.__version__)
for name, f in functions.items():
    points = hard + [random.uniform(0, 8) for _ in range(4)]
    if name in ("log", "sin", "cos", "atan", "reciprocal") or "pow" in name:
        points += [1e22, 1.7e308]
    if name in ("logCdf", "hazard"):
        points += [2.9999999, 3.0, 3.5]
    if name not in ("log", "pow 0.5", "pow -1.75"):
        points += [-x for x in points]
    for x in points:
        if name not in ("density", "hazard") or abs(x) < 40 or (name == "hazard" and x < 0):
            print(name, x.hex(), mp.nstr(f(mp.mpf(x)), 40), sep=",")
