#include "import/assimp.h"

extern "C" {
#include "core/error.h"
}

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>

#include <exception>
#include <memory>
#include <string>

namespace
{

/* Gives assimp the level's bytes as they were checked, since it cannot read past a byte-order mark. */
class files : public Assimp::DefaultIOSystem
{
  public:
    files(const char *level_path, const char *level_bytes, size_t level_size)
        : path(level_path), bytes(level_bytes), size(level_size)
    {
    }

    Assimp::IOStream *Open(const char *name, const char *mode) override
    {
        if (path == name)
            return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t *>(bytes), size);
        return DefaultIOSystem::Open(Exists(name) ? name : unescaped(name).c_str(), mode);
    }

  private:
    /* A glTF names its buffers by URI, as in my%20level.bin. */
    static std::string unescaped(std::string name)
    {
        for (size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1))
            if (at + 2 < name.size() && name.find_first_not_of("0123456789abcdefABCDEF", at + 1) > at + 2)
                name.replace(at, 3, 1, static_cast<char>(std::stoi(name.substr(at + 1, 2), nullptr, 16)));
        return name;
    }

    std::string path;
    const char *bytes;
    size_t size;
};

} // namespace

struct wt_scene {
    Assimp::Importer importer;
};

wt_scene *wt_scene_read(const char *path, const char *bytes, size_t size, wits_error *error)
{
    try {
        auto scene = std::make_unique<wt_scene>();
        scene->importer.SetIOHandler(new files(path, bytes, size));
        if (scene->importer.ReadFile(path, 0))
            return scene.release();
        wt_fail(error, WITS_ERROR_LEVEL, "the level cannot be read: %s", scene->importer.GetErrorString());
    } catch (const std::exception &failure) {
        wt_fail(error, WITS_ERROR_LEVEL, "the level cannot be read: %s", failure.what());
    }
    return nullptr;
}

const aiScene *wt_scene_contents(const wt_scene *scene)
{
    return scene->importer.GetScene();
}

void wt_scene_destroy(wt_scene *scene)
{
    delete scene;
}
