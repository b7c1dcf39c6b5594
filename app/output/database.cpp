#include "output/database.hpp"

#include <sqlite3.h>

#include <cerrno>
#include <filesystem>

namespace blobscope {
namespace {

[[noreturn]] void throwStorageError(sqlite3* connection) {
    const int lastCause = errno;
    int cause = 0;
    switch (sqlite3_errcode(connection)) {
        case SQLITE_FULL: cause = ENOSPC; break;
        case SQLITE_BUSY: cause = EBUSY; break;
        case SQLITE_READONLY: cause = EACCES; break;
        case SQLITE_CANTOPEN:
        case SQLITE_IOERR:
            // SQLite keeps no errno of a failed commit.
            cause = sqlite3_system_errno(connection) != 0 ? sqlite3_system_errno(connection) : lastCause;
            if (cause == 0) cause = EIO;
            break;
        default: break;
    }
    throw StorageError(sqlite3_errmsg(connection), cause);
}

// Always a URI, so that no character of the name means anything to SQLite.
std::string uriOf(const std::string& path, std::string_view parameters) {
    std::string uri = "file://";
    for (const char letter : std::filesystem::absolute(path).string()) {
        uri += letter == '%' || letter == '?' || letter == '#' ? fmt::format("%{:02X}", int{letter})
                                                               : std::string{letter};
    }
    return fmt::format("{}?{}", uri, parameters);
}

}  // namespace

Statement::Statement(sqlite3* connection, std::string_view sql) : statement_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(connection, sql.data(), static_cast<int>(sql.size()), &statement, nullptr) !=
        SQLITE_OK) {
        throwStorageError(connection);
    }
    statement_.reset(statement);
}

bool Statement::next() {
    const int code = sqlite3_step(statement_.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE) check(code);
    return code == SQLITE_ROW;
}

void Statement::reset() {
    sqlite3_reset(statement_.get());
}

std::int64_t Statement::integer(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

double Statement::number(int column) const {
    return sqlite3_column_double(statement_.get(), column);
}

std::string_view Statement::text(int column) const {
    const Bytes letters = bytes(column);
    return {reinterpret_cast<const char*>(letters.data()), letters.size()};
}

Bytes Statement::bytes(int column) const {
    const auto* start = static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_.get(), column));
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Statement::bindInteger(int index, std::int64_t value) {
    sqlite3_bind_int64(statement_.get(), index, value);
}

void Statement::bind(int index, double value) {
    sqlite3_bind_double(statement_.get(), index, value);
}

void Statement::bind(int index, std::string_view value) {
    check(
        sqlite3_bind_text64(statement_.get(), index, value.data(), value.size(), SQLITE_STATIC, SQLITE_UTF8));
}

void Statement::bind(int index, Bytes value) {
    const void* start = value.empty() ? nullptr : value.data();  // none is NULL
    check(sqlite3_bind_blob64(statement_.get(), index, start, value.size(), SQLITE_STATIC));
}

void Statement::check(int code) const {
    if (code != SQLITE_OK) throwStorageError(sqlite3_db_handle(statement_.get()));
}

Database::Database(const std::string& path, std::string_view parameters, int flags)
    : connection_(nullptr, sqlite3_close_v2) {
    sqlite3* connection = nullptr;
    const int code = sqlite3_open_v2(uriOf(path, parameters).c_str(), &connection,
                                     flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(connection);
    if (code != SQLITE_OK) throwStorageError(connection);
    constexpr int patienceMilliseconds = 2000;
    sqlite3_busy_timeout(connection, patienceMilliseconds);
}

Database Database::forWriting(const std::string& path) {
    return {path, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE};
}

Database Database::forReading(const std::string& path) {
    std::error_code ignored;
    const std::string file = std::filesystem::weakly_canonical(path, ignored).string();
    const bool hasLog = std::filesystem::exists(file + "-wal", ignored);
    // A log without its index has no writer. Without locks, SQLite builds the index in memory.
    const bool orphanLog = hasLog && !std::filesystem::exists(file + "-shm", ignored);
    Database database(path, !hasLog ? "immutable=1" : orphanLog ? "vfs=unix-none" : "", SQLITE_OPEN_READONLY);
    sqlite3* connection = database.connection_.get();
    for (const int off : {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
        sqlite3_db_config(connection, off, 0, nullptr);
    }
    // With a "writable" schema, SQLite reads a cut-off file as far as it goes.
    for (const int on : {SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, SQLITE_DBCONFIG_WRITABLE_SCHEMA}) {
        sqlite3_db_config(connection, on, 1, nullptr);
    }
    if (orphanLog) database.execute("PRAGMA locking_mode = EXCLUSIVE");
    database.execute("PRAGMA cell_size_check = ON");
    return database;
}

void Database::execute(const std::string& sql) {
    if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        throwStorageError(connection_.get());
    }
}

void Database::rollBack() {
    if (!sqlite3_get_autocommit(connection_.get())) execute("ROLLBACK");
}

void Database::reserve(std::uint64_t bytes) {
    // SQLite acts on a size hint only when the file has a chunk size.
    int chunk = 1;
    auto size = static_cast<sqlite3_int64>(bytes);
    sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_CHUNK_SIZE, &chunk);
    errno = 0;
    if (sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_SIZE_HINT, &size) != SQLITE_OK) {
        throw StorageError("the file cannot grow", errno != 0 ? errno : ENOSPC);
    }
}

std::int64_t Database::integerOf(std::string_view sql) {
    Statement query = prepare(sql);
    return query.next() ? query.integer(0) : 0;
}

}  // namespace blobscope
