#pragma once

#include <vector>

#include "settings/settings.hpp"

// The shapes that the mouse edits, as the settings hold them: in fractions of the picture.
namespace blobscope::ui {

enum class ShapeKind { include, exclude, zone, corners, scale };

std::vector<Polygon> shapesOf(const Settings& settings, ShapeKind kind);

// Replaces the shape at `index`, or adds one there if that is past the last; an empty one removes it. Throws
// a UsageError, and changes nothing, if the setting's option refuses the result.
void putShape(Settings& settings, ShapeKind kind, std::size_t index, const Polygon& shape);

}  // namespace blobscope::ui
