"""Hidden pictures. A shape is made a silhouette, scaled, and sampled as a stencil of cells, which a route fills."""
