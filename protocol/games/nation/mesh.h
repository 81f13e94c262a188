// The geometry behind a map: a Delaunay triangulation of sites inside a fixed ring of points.
// It is all in whole numbers, and rounds just where the contest's tool does.
#pragma once

#include "protocol/games/nation/map.h"

enum {
    NATION_SITES_MAX = 109,
    NATION_MESH_POINTS = NATION_SITES_MAX + 24 + 3, // with the ring, and a triangle around all
    NATION_MESH_TRIANGLES = 2 * NATION_MESH_POINTS,
};

typedef struct {
    int corners[3]; // anticlockwise
} nation_triangle;

typedef struct {
    nation_point points[NATION_MESH_POINTS]; // the sites come first
    nation_triangle triangles[NATION_MESH_TRIANGLES];
    int triangle_count;
} nation_mesh;

void nation_mesh_build(nation_mesh *self, const nation_point sites[], int count);

// The centroid of the site's Voronoi cell. Fails if that has no area.
bool nation_mesh_centroid(const nation_mesh *self, int site, nation_point *centroid);
