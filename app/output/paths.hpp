#pragma once

#include <filesystem>
#include <string>

#include "core/error.hpp"

// What outputs need to know of the operating system.
namespace blobscope {

bool isStandardOutput(const std::string& path);

// Standard output, a pipe or a device: written from start to end, and holding nothing to replace.
bool isStream(const std::string& path);

// Whether writing to a stream may wait for another program, as with a pipe or a terminal.
bool waitsForReader(const std::string& path);

// Throws an Error if the stream's reader has left. A named pipe's reader may be yet to come.
void checkReader(const std::string& path);

bool isNullDevice(const std::string& path);

// The errno that writing would meet, or 0.
int obstacleToWriting(const std::string& path);

// Never replaces a file. Returns an errno, or 0.
int moveToNewName(const std::filesystem::path& from, const std::filesystem::path& to);

// For the calling thread: a closed pipe or a file size limit fails the write and spares the process.
void turnWriteSignalsIntoErrors();

// The line for the user, with a remedy. `cause` is an errno.
Error writeError(const std::string& name, int cause);

}  // namespace blobscope
