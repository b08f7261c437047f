package org.mixrate.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.mixrate.Convergence;
import org.mixrate.lang.Formula;

/** The Java side of clients.py: for each number that it reads, computes a rate so many times and prints it. */
public final class RateLoop {
    private RateLoop() {}

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            double rate = Double.NaN;
            for (int call = Integer.parseInt(line); call > 0; call--) {
                rate = Convergence.of(Formula.sampler("rwm(step=0.5)").on(Formula.target("normal(0, 1)")))
                        .withThreads(1)
                        .rate()
                        .rate()
                        .orElseThrow();
            }
            System.out.println(rate);
        }
    }
}
