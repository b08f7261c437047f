package org.mixrate.coupling.walk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FewLanesTest {
    @Test
    void aDenseMassGivesFewLanesTheSameBitsAsMany() {
        int d = 31;
        Random random = new Random(1);
        double[][] lower = new double[d][];
        double[][] z = new double[d][];
        for (int k = 0; k < d; k++) {
            lower[k] = Arrays.copyOf(random.doubles(k + 1, 0.1, 1).toArray(), d);
            z[k] = random.doubles(40, -1, 1).toArray();
        }
        Whitening whitening = Whitening.ofFactor(lower);
        double[][] many = new double[d][40];
        double[][] few = new double[d][4];
        whitening.colour(40, z, many);
        whitening.colour(4, z, few);
        for (int k = 0; k < d; k++) assertThat(many[k]).startsWith(few[k]);
        whitening.pullBack(40, z, many);
        whitening.pullBack(4, z, few);
        for (int k = 0; k < d; k++) assertThat(many[k]).startsWith(few[k]);
    }
}
