// The code of a Custom node that plays a character of a crowd. Its vectors are in instance space.
//
// Inputs   Table, Motion, Normals, Tangents: texture objects. Repeat Motion for one that the bake lacks
//          Address: TexCoord 1
//          Leaving, Playing, Clock: see sinew_character below
//          Position, Normal, Tangent: of the mesh
// Outputs  the offset, for World Position Offset; and OutNormal and OutTangent. Each is a Float 3

// Unreal makes this the body of a function, more than once, and only a struct there can hold others.
#undef SINEW_VAT_HLSL
#define SINEW_VAT_TILES
struct Sinew {
#include "SinewVat.hlsl"
};

Sinew sinew;
OutNormal = Normal;
OutTangent = Tangent;
return sinew.sinew_character(Table, Motion, Normals, Tangents, Address, Leaving, Playing, Clock, Position,
                             OutNormal, OutTangent);
