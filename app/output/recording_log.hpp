#pragma once

#include <cstdint>
#include <filesystem>

// While a recording is open, SQLite keeps its newest frames in a log beside it, NAME-wal. A crash leaves
// the log there, and a careless copy leaves it behind.
namespace blobscope {

class Database;

// Folds the log of a crashed recording into its file. It does nothing while another program has the file
// open, or if it cannot be written; reading works all the same.
void mendRecording(const std::filesystem::path& path);

// Whether the recording was never closed and its log is not beside it.
bool lacksItsLog(const std::filesystem::path& path, Database& database);

void removeLogOf(const std::filesystem::path& path);
// With its log.
void removeRecording(const std::filesystem::path& path);
std::uint64_t recordingBytes(const std::filesystem::path& path);

}  // namespace blobscope
