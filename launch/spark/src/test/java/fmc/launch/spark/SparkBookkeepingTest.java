package fmc.launch.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SparkBookkeepingTest {
    @Test
    void repliesPastTheLimitAreGivenUpFromTheEnd() {
        Replies replies = new Replies(new int[] {2, 3, 5, 8}, 25);
        replies.put(8, new byte[10]);
        replies.put(5, new byte[10]);
        replies.put(3, new byte[11]);
        assertThat(replies.missing()).containsExactly(2);
        replies.put(2, new byte[12]);
        replies.put(8, new byte[1]);
        assertThat(List.of(replies.inOrder())).map(reply -> reply.length).containsExactly(12, 11);
    }

    @Test
    void theFirstReplyComesHoweverLarge() {
        Replies replies = new Replies(new int[] {0, 1}, 5);
        replies.put(1, new byte[10]);
        replies.put(0, new byte[10]);
        assertThat(replies.missing()).isEmpty();
        assertThat(replies.inOrder()).hasDimensions(1, 10);
    }

    @Test
    void onlyALostExecutorsPartitionsMoveAndANewOneGetsItsShare() {
        PartitionLocations homes = new PartitionLocations(6);
        homes.balance(new TreeMap<>(Map.of("a", 1, "b", 1)));
        assertThat(places(homes)).isEqualTo("ababab");
        homes.balance(Map.of("b", 1));
        assertThat(places(homes)).isEqualTo("bbbbbb");
        homes.balance(new TreeMap<>(Map.of("b", 1, "c", 2)));
        assertThat(places(homes)).isEqualTo("bbcccc");
    }

    private static String places(PartitionLocations homes) {
        return String.join("", IntStream.range(0, 6).mapToObj(homes::of).toList());
    }
}
