package fmc.compute.search;

import fmc.api.data.Block;
import fmc.compute.search.common.Winners;

/** One way to search one codebook. All ways give the winners of a float64 search, and differ only in their time. */
@FunctionalInterface
interface SearchMethod {
    /** Finds each row's best code, and with {@code both} its second best too. Any thread may call this, but only one at a time with each block. */
    Winners search(Block block, boolean both);
}
