package org.mixrate.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.TransitionMatrix;
import org.mixrate.chain.finite.Weights;

/** Whatever is done to a file, it is read or refused. */
class FuzzTest {
    private static final List<String> SEEDS = List.of(
            "Title\nsource,target,weight\n\"a b\",c,1.5\nc,d,2\nd,e,1/2\n",
            "u v\n1 2 {'weight': 2}\n2 3 {}\n(0, 1) 3 {}\n",
            ",1,2\n,2,3\n",
            " # An indented remark\n1 2\n2 3\n",
            ",a,b\na,0.9,0.1\nb,0.2,0.8\n",
            "0,9;0,1\n1/5;80%\n",
            "[[0 1]\n [1 0]]\n",
            "0 1\n0 0 1\n1 1 0\n",
            "%%MatrixMarket matrix array real symmetric\n2 2\n0.5\n0.5\n0.5\n",
            "     [,1] [,2]\n[1,]  0.9  0.1\n[2,]  0.2  0.8\n",
            "<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE graphml [<!ENTITY e 'a'>]><graphml><!-- c --><graph>"
                    + "<node id='&#97;'/><node id='b'><![CDATA[c]]></node><edge source='a' target='b'/></graph></graphml>",
            GraphFormatsTest.GRAPHML,
            GraphFormatsTest.GML,
            GraphFormatsTest.SPARSE);
    private static final String PIECES = "\n\n,,;\t  \"'#%[](){}<>/\\|0019.-eé&\r\0\1\ufeff=!?";

    @Test
    void noMutationGivesAnythingButAChainOrARefusal(@TempDir Path folder) {
        Random random = new Random(Long.getLong("seed", 1));
        int read = 0;
        for (int trial = 0; trial < Integer.getInteger("trials", 2000); trial++) {
            String text = mutated(SEEDS.get(random.nextInt(SEEDS.size())), random);
            Path path = new Saved(folder).file(text);
            GraphFile graph = GraphFile.at(path).withDirection(random.nextBoolean());
            List<Runnable> readers = List.of(
                    () -> graph.read().lazyWalk(0.5),
                    () -> graph.withWeights(Weights.LENGTH)
                            .withHeader(random.nextBoolean())
                            .read()
                            .lazyWalk(0.5),
                    () -> graph.withWeights(Weights.AFFINITY).read().lazyWalk(0.5),
                    () -> MatrixFile.read(path),
                    () -> MatrixFile.withMetric(TransitionMatrix.of(new double[][] {{0, 1}, {1, 0}}), path));
            for (Runnable reader : readers) {
                Throwable thrown = Assertions.catchThrowable(reader::run);
                if (thrown == null) read++;
                else if (!(thrown instanceof InputException)) throw new AssertionError(text, thrown);
            }
        }
        assertThat(read).isGreaterThan(200);
    }

    private static String mutated(String seed, Random random) {
        StringBuilder text = new StringBuilder(seed);
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            int from = random.nextInt(seed.length());
            if (random.nextInt(5) == 0) text.insert(at, seed, from, Math.min(seed.length(), from + random.nextInt(30)));
            else if (random.nextBoolean()) text.insert(at, PIECES.charAt(random.nextInt(PIECES.length())));
            else text.delete(at, at + 1 + random.nextInt(random.nextBoolean() ? 2 : 20));
        }
        return text.toString();
    }
}
