#include "editor/exchange/scene/geometry.h"

#include "editor/exchange/scene/gltf-input.h"

/* In degrees. A cylinder of ten sides is smooth, and a 45 degree bevel is not. */
#define CREASE_ANGLE 40

const struct aiMesh *sc_geometry_mesh(const ScSource *source, const ScSourceNode *node, guint index)
{
    const guint number = node->node->mMeshes[index];
    const struct aiMesh *mesh =
        number < source->scene->mNumMeshes ? source->scene->mMeshes[number] : NULL;
    return mesh != NULL && mesh->mVertices != NULL && mesh->mFaces != NULL ? mesh : NULL;
}

bool sc_geometry_is_skinned(const ScSource *source, const ScSourceNode *node)
{
    for (guint i = 0; i < node->node->mNumMeshes; i++) {
        const struct aiMesh *mesh = sc_geometry_mesh(source, node, i);
        if (mesh != NULL && mesh->mNumBones > 0)
            return true;
    }
    return false;
}

static const struct aiVector3D *uvs_of(const struct aiMesh *mesh, guint set)
{
    const bool present = set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set] != NULL;
    return mesh->mTextureCoords[present ? set : 0];
}

static ScRgba own_color(const ScSource *source, struct aiColor4D given, bool has_alpha)
{
    const vec3s value = sc_vec3(given.r, given.g, given.b);
    const ScColor color = source->colors_are_final
                              ? sc_color_from_unit(value)
                              : sc_color_from_doubled(sc_source_color(source, value));
    return (ScRgba){color.r, color.g, color.b,
                    has_alpha ? sc_byte_round(given.a * UINT8_MAX) : UINT8_MAX};
}

static ScVertex *read_vertices(const ScSource *source, const struct aiMesh *mesh,
                               const ScSourceMaterial *material)
{
    const struct aiVector3D *uvs = uvs_of(mesh, material->uv_set);
    const bool has_alpha = sc_source_mesh_has_alpha(mesh);
    ScVertex *vertices = g_new0(ScVertex, mesh->mNumVertices);
    for (guint i = 0; i < mesh->mNumVertices; i++) {
        ScVertex *vertex = &vertices[i];
        vertex->position =
            glms_vec3_divs(sc_source_vector(mesh->mVertices[i]), source->options.cell_size);
        if (mesh->mNormals != NULL)
            vertex->normal = sc_source_vector(mesh->mNormals[i]);
        if (uvs != NULL) {
            const vec3s uv = sc_vec3(uvs[i].x, 1 - uvs[i].y, 1);
            vertex->uv.x = glms_vec3_dot(material->to_u, uv);
            vertex->uv.y = glms_vec3_dot(material->to_v, uv);
        }
        vertex->color = mesh->mColors[0] != NULL ? own_color(source, mesh->mColors[0][i], has_alpha)
                                                 : SC_NEUTRAL_RGBA;
    }
    return vertices;
}

/* For each vertex the weighted sum of its bones' matrices. The last entry is the total weight. */
static mat4s *blend_bones(const ScSource *source, const struct aiMesh *mesh)
{
    mat4s *sums = g_aligned_alloc0(mesh->mNumVertices, sizeof(mat4s), _Alignof(mat4s));
    for (guint i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const ScSourceNode *joint = g_hash_table_lookup(source->nodes_by_name, bone->mName.data);
        if (joint == NULL)
            continue;
        const mat4s matrix =
            glms_mat4_mul(joint->matrix, sc_source_matrix(source, &bone->mOffsetMatrix));
        for (guint each = 0; each < bone->mNumWeights; each++) {
            const struct aiVertexWeight weight = bone->mWeights[each];
            for (int column = 0; weight.mVertexId < mesh->mNumVertices && column < 4; column++) {
                vec4s *sum = &sums[weight.mVertexId].col[column];
                *sum = glms_vec4_muladds(matrix.col[column], weight.mWeight, *sum);
            }
        }
    }
    return sums;
}

/* Moves the vertices into the level. Returns whether that mirrored most of them. */
static bool pose(const ScSource *source, const ScSourceNode *node, const struct aiMesh *mesh,
                 ScVertex *vertices)
{
    mat4s *sums = blend_bones(source, mesh);
    guint mirrored = 0;
    for (guint i = 0; i < mesh->mNumVertices; i++) {
        const float weight = sums[i].m33;
        const mat4s matrix = weight > 0 ? glms_mat4_scale(sums[i], 1 / weight) : node->matrix;
        vertices[i].position = sc_matrix_point(&matrix, vertices[i].position);
        vertices[i].normal = glms_mat3_mulv(sc_matrix_for_normals(&matrix), vertices[i].normal);
        mirrored += sc_matrix_is_mirrored(&matrix);
    }
    g_aligned_free(sums);
    return mirrored > mesh->mNumVertices / 2;
}

ScVertex *sc_geometry_vertices(const ScSource *source, const ScSourceNode *node,
                               const struct aiMesh *mesh, const ScSourceMaterial *material,
                               bool *mirrored)
{
    ScVertex *vertices = read_vertices(source, mesh, material);
    *mirrored = sc_geometry_is_skinned(source, node) && pose(source, node, mesh, vertices);
    return vertices;
}

static void add_faces(ScSource *source, const struct aiMesh *mesh, const ScVertex *vertices,
                      ScId material, bool mirrored, ScSoup *soup)
{
    const int second = mirrored ? 2 : 1;
    for (guint i = 0; i < mesh->mNumFaces; i++) {
        const guint *corners = mesh->mFaces[i].mIndices;
        if (mesh->mFaces[i].mNumIndices != 3) {
            sc_notes_count(source->notes, SC_NOTE_POINTS_AND_LINES, 1);
        } else if (MAX(corners[0], MAX(corners[1], corners[2])) >= mesh->mNumVertices) {
            sc_notes_count(source->notes, SC_NOTE_BROKEN_TRIANGLES, 1);
        } else {
            const ScTriangle triangle = {
                {vertices[corners[0]], vertices[corners[second]], vertices[corners[3 - second]]},
                material};
            g_array_append_val(soup, triangle);
        }
    }
}

void sc_geometry_clean(ScSource *source, ScSoup *soup)
{
    ScSoupLosses losses = {0};
    sc_soup_clean(soup, &losses);
    sc_notes_count(source->notes, SC_NOTE_FLAT_TRIANGLES, losses.flat);
    sc_notes_count(source->notes, SC_NOTE_BROKEN_TRIANGLES, losses.broken);
}

ScSoup *sc_geometry_read(ScSource *source, ScMaterials *materials, const ScSourceNode *node)
{
    const bool skinned = sc_geometry_is_skinned(source, node);
    ScSoup *soup = sc_soup_new();
    size_t faces = 0;
    for (guint i = 0; i < node->node->mNumMeshes; i++) {
        const struct aiMesh *mesh = sc_geometry_mesh(source, node, i);
        if (mesh == NULL)
            continue;
        const ScSourceMaterial material = materials != NULL
                                              ? sc_materials_get(materials, mesh->mMaterialIndex)
                                              : (ScSourceMaterial){SC_NO_ID};
        if (material.textured && uvs_of(mesh, material.uv_set) == NULL)
            sc_notes_name(source->notes, SC_NOTE_NO_UVS, node->name);
        sc_notes_count(source->notes, SC_NOTE_MORPH_TARGETS, mesh->mNumAnimMeshes);
        bool mirrored = false;
        g_autofree ScVertex *vertices =
            sc_geometry_vertices(source, node, mesh, &material, &mirrored);
        add_faces(source, mesh, vertices, material.id, mirrored, soup);
        faces += mesh->mNumFaces;
    }
    /* Assimp drops a glTF triangle whose index is out of range, and says nothing. */
    const size_t declared = sc_gltf_input_triangles(source->gltf, node->json);
    sc_notes_count(source->notes, SC_NOTE_BROKEN_TRIANGLES, MAX(declared, faces) - faces);
    sc_notes_count(source->notes, SC_NOTE_SKINNED, skinned);
    sc_geometry_clean(source, soup);
    sc_soup_fill_normals(soup, CREASE_ANGLE);
    return soup;
}
