"""Hidden pictures. A shape is made a silhouette, set in a frame, and cut into a mosaic that a route can fill."""
