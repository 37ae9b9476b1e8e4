package fmc.data.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DecimalsTest {
    @Test
    void roundsAsParseDoubleDoesOnAndBesideTies() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 200_000; trial++) {
            double x =
                    Math.scalb(trial % 50 == 0 ? Math.nextDown(1.0) : random.nextDouble(1, 2), random.nextInt(-4, 60));
            BigDecimal tie = new BigDecimal(x).add(new BigDecimal(Math.ulp(x) / 2));
            String text = tie.round(new MathContext(random.nextInt(15, 20))).toPlainString();
            Decimals decimals = new Decimals((text + "\n").getBytes(StandardCharsets.US_ASCII), '.');
            assertThat(decimals.scan(0)).isEqualTo(text.length());
            assertThat(decimals.value).as(text).isEqualTo(Double.parseDouble(text));
        }
    }

    @Test
    void placesEndAtAnyByteThatIsNoDigit() {
        for (int places = 0; places <= 12; places++) {
            String text = "-70." + "908172635449".substring(0, places);
            for (int next = 0; next < 256; next++) {
                if ((next < '0' || next > '9') && next != 'e' && next != 'E') {
                    Decimals decimals = new Decimals(
                            (text + (char) next + "12345678\n").getBytes(StandardCharsets.ISO_8859_1), '.');
                    assertThat(decimals.scan(0)).isEqualTo(text.length());
                    assertThat(decimals.value).isEqualTo(Double.parseDouble(text));
                }
            }
        }
    }
}
