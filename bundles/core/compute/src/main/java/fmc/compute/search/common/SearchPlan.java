package fmc.compute.search.common;

import fmc.compute.search.provider.SearchMethod;

/** A method, and the work that it is expected to take for each row, in the unit of {@link SearchCost}. */
public record SearchPlan(SearchMethod method, double work) {
    public SearchPlan orQuicker(SearchPlan other) {
        return other.work < work ? other : this;
    }
}
