/* Walks through a level from `sconce export --platform raylib`. */
#define SCONCE_IMPLEMENTATION
#include "sconce.h"

#include "raymath.h"

#define USAGE                                                                                      \
    "Usage: sconce-raylib LEVEL.glb [--eye X,Y,Z --target X,Y,Z] [--fov DEGREES] [--size WxH]\n"   \
    "                     [--screenshot OUT.png] [--plain]\n"

/* In cells and seconds, as in the editor's walk mode. */
#define EYE_HEIGHT 1.6F
#define RADIUS 0.3F
#define STEP_HEIGHT 0.57F
#define WALK_SPEED 2.2F
#define RUN_SPEED 5.2F
#define JUMP_SPEED 6.8F
#define GRAVITY 20.0F
#define DOOR_REACH 1.5F
#define DROWNING_DEPTH 0.6F
#define LONGEST_FALL 3.0F
#define LONGEST_TICK (1 / 120.0F)
#define DEGREES_A_PIXEL 0.12F

typedef struct {
    const char *path, *screenshot;
    bool hasEye, plain;  /* plain is LoadModel() and DrawModel(), without the helper */
    Vector3 eye, target; /* in cells, as `sconce render` takes them */
    float fov;
    int width, height;
} Options;

typedef struct {
    Vector3 feet;
    float facing, pitch;
    float rising, airborne; /* cells a second, and seconds */
    bool flying, onExit;
    const SconceZone *zone;       /* that fired last */
    const SconceTrigger *trigger; /* that the player is in */
} Player;

static bool ParseOption(Options *options, const char *name, const char *value)
{
    Vector3 *point = strcmp(name, "--eye") == 0      ? &options->eye
                     : strcmp(name, "--target") == 0 ? &options->target
                                                     : NULL;
    if (value[0] == '\0')
        return true;
    options->hasEye = options->hasEye || point == &options->eye;
    if (point != NULL)
        return sscanf(value, "%f,%f,%f", &point->x, &point->y, &point->z) == 3;
    if (strcmp(name, "--fov") == 0)
        return sscanf(value, "%f", &options->fov) == 1;
    if (strcmp(name, "--size") == 0)
        return sscanf(value, "%dx%d", &options->width, &options->height) == 2;
    options->screenshot = value;
    return strcmp(name, "--screenshot") == 0;
}

static bool ParseOptions(Options *options, int count, char **words)
{
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--plain") == 0)
            options->plain = true;
        else if (strncmp(words[i], "--", 2) != 0)
            options->path = words[i];
        else if (++i == count || !ParseOption(options, words[i - 1], words[i]))
            return false;
    }
    return options->path != NULL;
}

static Vector3 Heading(float facing, float pitch)
{
    const float level = cosf(pitch * DEG2RAD);
    return (Vector3){level * sinf(facing * DEG2RAD), sinf(pitch * DEG2RAD),
                     -level * cosf(facing * DEG2RAD)};
}

static Vector3 Above(const SconceLevel *level, Vector3 point, float cells)
{
    point.y += cells * level->metresPerCell;
    return point;
}

/* From a camera the player flies, since there may be no floor below it. */
static Player StartingPlayer(const SconceLevel *level, const Options *options)
{
    const SconceZone *start = &level->zones[0];
    if (!options->hasEye)
        return (Player){start->arrival, start->facing, .onExit = true, .zone = start};
    const Vector3 way = Vector3Subtract(options->target, options->eye);
    return (Player){Above(level, Vector3Scale(options->eye, level->metresPerCell), -EYE_HEIGHT),
                    atan2f(way.x, -way.z) * RAD2DEG,
                    Clamp(atan2f(way.y, hypotf(way.x, way.z)) * RAD2DEG, -89, 89),
                    .flying = true,
                    .onExit = true,
                    .zone = start};
}

static void Fire(const SconceLevel *level, Player *player, Vector3 point)
{
    const SconceZone *zone = SconceZoneFired(level, point);
    if (zone == NULL)
        return;
    SconceCarry(zone, &player->feet, &player->facing);
    player->zone = zone;
    player->onExit = true; /* arriving on an exit floor fires nothing */
    printf("Zone: %s, music: %s\n", zone->name, zone->music);
}

static void UseDoor(const SconceLevel *level, Player *player)
{
    const SconceObject *nearest = NULL;
    float least = DOOR_REACH * level->metresPerCell;
    for (int i = 0; i < level->objectCount; i++) {
        const float distance = Vector3Distance(level->objects[i].position, player->feet);
        if (level->objects[i].role == SCONCE_DOOR && distance < least) {
            nearest = &level->objects[i];
            least = distance;
        }
    }
    if (nearest != NULL)
        Fire(level, player, (Vector3){nearest->position.x, player->feet.y, nearest->position.z});
}

/* Two balls above the height of a step keep the player out of walls, and a ray finds the floor. */
static void Walk(const SconceLevel *level, Player *player, Vector3 stride, float seconds)
{
    const float cell = level->metresPerCell;
    const Vector3 down = {0, -1, 0};
    const Vector3 before = player->feet;
    player->rising -= GRAVITY * seconds;
    player->feet = Above(level, Vector3Add(before, stride), player->rising * seconds);
    for (int ball = 0; ball < 2; ball++) {
        const float height = ball == 0 ? STEP_HEIGHT + RADIUS : EYE_HEIGHT - RADIUS / 3;
        const Vector3 centre =
            SconcePushOut(level, Above(level, player->feet, height), RADIUS * cell);
        player->feet = Above(level, centre, -height);
    }
    const float reach = STEP_HEIGHT * (player->airborne > 0 ? 1.0F : 2.0F) * cell;
    const Vector3 knees = Above(level, player->feet, STEP_HEIGHT);
    const SconceHit ground = SconceRaycast(level, knees, down, reach, true);
    player->airborne += seconds;
    if (ground.surface != NULL && player->rising <= 0) {
        player->feet.y = knees.y - ground.distance;
        player->rising = player->airborne = 0;
        const bool wasOnExit = player->onExit;
        player->onExit = ground.surface->role == SCONCE_EXIT_FLOOR;
        const bool entered = SconceZoneFired(level, before) != SconceZoneFired(level, player->feet);
        if (player->onExit && (!wasOnExit || entered))
            Fire(level, player, player->feet);
    }
    const Vector3 head = Above(level, player->feet, EYE_HEIGHT);
    const SconceSurface *felt =
        SconceRaycast(level, head, down, (EYE_HEIGHT - DROWNING_DEPTH) * cell, false).surface;
    const bool deadly =
        felt != NULL && (felt->role == SCONCE_SEA || felt->role == SCONCE_DEATH_PLANE);
    if (deadly || player->airborne > LONGEST_FALL)
        *player = (Player){player->zone->arrival, player->zone->facing, .onExit = true,
                           .zone = player->zone};
}

static void ReportTrigger(const SconceLevel *level, Player *player)
{
    const SconceTrigger *found = NULL;
    for (int i = 0; i < level->triggerCount; i++) {
        if (SconceIsInTrigger(&level->triggers[i], Above(level, player->feet, STEP_HEIGHT)))
            found = &level->triggers[i];
    }
    if (found != NULL && found != player->trigger)
        printf("Trigger: %s (%s)\n", found->name, found->className);
    player->trigger = found;
}

static void Steer(const SconceLevel *level, Player *player, float seconds)
{
    if (IsMouseButtonPressed(MOUSE_BUTTON_LEFT))
        DisableCursor();
    else if (IsCursorHidden()) {
        player->facing += GetMouseDelta().x * DEGREES_A_PIXEL;
        player->pitch = Clamp(player->pitch - GetMouseDelta().y * DEGREES_A_PIXEL, -89, 89);
    }
    player->facing += (float)(IsKeyDown(KEY_RIGHT) - IsKeyDown(KEY_LEFT)) * 120 * seconds;
    if (IsKeyPressed(KEY_F))
        player->flying = !player->flying;
    if (IsKeyPressed(KEY_E))
        UseDoor(level, player);
    if (IsKeyPressed(KEY_SPACE) && player->airborne == 0)
        player->rising = JUMP_SPEED;
    const int ahead =
        (IsKeyDown(KEY_W) || IsKeyDown(KEY_UP)) - (IsKeyDown(KEY_S) || IsKeyDown(KEY_DOWN));
    const int aside = IsKeyDown(KEY_D) - IsKeyDown(KEY_A);
    const Vector3 way = Vector3Normalize(Vector3Add(
        Vector3Scale(Heading(player->facing, player->flying ? player->pitch : 0), (float)ahead),
        Vector3Scale(Heading(player->facing + 90, 0), (float)aside)));
    const float speed = (IsKeyDown(KEY_LEFT_SHIFT) ? RUN_SPEED : WALK_SPEED) * level->metresPerCell;
    const int ticks = (int)ceilf(seconds / LONGEST_TICK);
    for (int tick = 0; tick < ticks; tick++) {
        const Vector3 stride = Vector3Scale(way, speed * seconds / (float)ticks);
        if (player->flying)
            player->feet = Vector3Add(player->feet, Vector3Scale(stride, 2));
        else
            Walk(level, player, stride, seconds / (float)ticks);
    }
}

static void Draw(const SconceLevel *level, const Model *plain, const Player *player, float fov,
                 float seconds)
{
    const Vector3 eye = Above(level, player->feet, EYE_HEIGHT);
    const Camera camera = {eye,
                           Vector3Add(eye, Heading(player->facing, player->pitch)),
                           {0, 1, 0},
                           fov,
                           CAMERA_PERSPECTIVE};
    const SconceZone *zone = SconceZoneAt(level, player->flying ? eye : player->feet, player->zone);
    ClearBackground(zone->fogColor);
    BeginMode3D(camera);
    if (plain != NULL)
        DrawModel(*plain, Vector3Zero(), 1, WHITE);
    else
        SconceDraw(level, camera, zone, seconds);
    EndMode3D();
}

static bool Run(const SconceLevel *level, const Model *plain, const Options *options)
{
    Player player = StartingPlayer(level, options);
    if (options->screenshot != NULL) {
        BeginDrawing();
        Draw(level, plain, &player, options->fov, 0);
        const Image picture = LoadImageFromScreen();
        const bool saved = ExportImage(picture, options->screenshot);
        UnloadImage(picture);
        return saved;
    }
    SetTargetFPS(60);
    while (!WindowShouldClose()) {
        Steer(level, &player, fminf(GetFrameTime(), 0.1F));
        ReportTrigger(level, &player);
        BeginDrawing();
        Draw(level, plain, &player, options->fov, (float)GetTime());
        DrawText(
            TextFormat("Click to look, WASD, Shift, Space, E opens, F %s, Esc quits. Region %d",
                       player.flying ? "walks" : "flies", SconceRegionAt(level, player.feet)),
            8, 8, 20, RAYWHITE);
        EndDrawing();
    }
    return true;
}

int main(int count, char **words)
{
    Options options = {.fov = 50, .width = 960, .height = 540};
    if (!ParseOptions(&options, count, words)) {
        fputs(USAGE, stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IONBF, 0);
    SetTraceLogLevel(LOG_WARNING);
    SetConfigFlags(FLAG_WINDOW_RESIZABLE);
    InitWindow(options.width, options.height, GetFileName(options.path));
    if (!IsWindowReady())
        return 1;
    SconceLevel *level = SconceLoad(options.path);
    if (level == NULL)
        fprintf(stderr, "%s is not a level from this version of sconce export --platform raylib\n",
                options.path);
    const Model plain = level != NULL && options.plain ? LoadModel(options.path) : (Model){0};
    const bool ran = level != NULL && Run(level, options.plain ? &plain : NULL, &options);
    UnloadModel(plain);
    SconceUnload(level);
    CloseWindow();
    return ran ? 0 : 1;
}
