#ifndef WT_WORLD_PACK_H
#define WT_WORLD_PACK_H

#include "core/tables.h"
#include "wits/octree.h"
#include "wits/pack.h"

struct wits_pack {
    wt_tables tables;
    wits_allocator allocator;
    wits_geometry *geometry;
    wits_geometry **details;
    wits_navmesh **navmeshes;
    wits_octree **octrees;
};

#endif
