"""Many documents at once: on every core or on a cluster, in their order, and resumably."""
