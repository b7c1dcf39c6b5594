#pragma once

#include <cstdint>
#include <string_view>

#include "core/frame_result.hpp"

namespace blobscope {

constexpr std::int64_t recordingApplicationId = 0x424C4F42;  // "BLOB"
// Rises only when older programs would misread a file. Added tables and columns leave it alone.
constexpr std::int64_t recordingVersion = 1;

// The comments stay in the file, where `.schema` shows them.
constexpr std::string_view recordingSchema = R"(
CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE settings (
    frame INTEGER PRIMARY KEY,  -- in force from this frame on
    toml TEXT
);
CREATE TABLE frames (
    frame INTEGER PRIMARY KEY,
    time REAL,  -- seconds
    time_ns INTEGER,
    source_frame INTEGER, source_time_ns INTEGER,  -- differ from the above after a loop or a seek
    width INTEGER, height INTEGER,
    checksum INTEGER,  -- of the above and the frame's blobs; set it to NULL when you edit them
    points BLOB, outlines BLOB, detections BLOB  -- zlib streams of zigzag varints, or NULL
);
CREATE TABLE blobs (
    frame INTEGER, id INTEGER, time REAL,
    x REAL, y REAL, area INTEGER,  -- pixels
    left INTEGER, top INTEGER, width INTEGER, height INTEGER,
    angle REAL, major REAL, minor REAL,  -- radians, pixels
    vx REAL, vy REAL,  -- pixels a second
    age REAL,  -- seconds
    state TEXT, heading REAL, mean_luma REAL, age_ns INTEGER,
    PRIMARY KEY (frame, id)
) WITHOUT ROWID;
CREATE TABLE dropped (
    first_frame INTEGER PRIMARY KEY, last_frame INTEGER,
    cause TEXT  -- what was too slow: 'analysis' or 'disk'
);
)";

// SQLite checks none of its values, so damage to a row would pass for a result.
std::uint32_t checksumOfRows(const FrameResult& result);

}  // namespace blobscope
