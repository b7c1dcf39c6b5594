#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/error.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace blobscope {

using Bytes = std::span<const std::uint8_t>;

// What SQLite or a payload decoder found wrong. Callers add the file's name and a remedy.
class StorageError : public Error {
public:
    // `cause` is an errno, or 0 when the content is at fault.
    StorageError(std::string_view message, int cause = 0) : Error("{}", message), cause_(cause) {}
    int cause() const { return cause_; }

private:
    int cause_;
};

// A prepared query. Text and bytes that it is given must outlive the use of its rows.
class Statement {
public:
    Statement(sqlite3* connection, std::string_view sql);

    // Starts the query anew with these parameters.
    template <typename... Values>
    Statement& with(const Values&... values) {
        reset();
        bound_ = 0;
        return andWith(values...);
    }

    // Gives it further parameters.
    template <typename... Values>
    Statement& andWith(const Values&... values) {
        (bind(++bound_, values), ...);
        return *this;
    }

    // Moves to the next row. False after the last.
    bool next();
    // Lets go of the file, which a query holds until its last row.
    void reset();

    std::int64_t integer(int column) const;
    double number(int column) const;
    std::string_view text(int column) const;
    Bytes bytes(int column) const;

private:
    void bind(int index, std::integral auto value) { bindInteger(index, static_cast<std::int64_t>(value)); }
    void bindInteger(int index, std::int64_t value);
    void bind(int index, double value);
    void bind(int index, std::string_view value);
    void bind(int index, Bytes value);
    void check(int code) const;

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
    int bound_ = 0;
};

// An SQLite connection. It outlives its statements. One thread at a time.
class Database {
public:
    // Creates the file if there is none.
    static Database forWriting(const std::string& path);
    // Needs no right to write, and trusts nothing in the file.
    static Database forReading(const std::string& path);

    void execute(const std::string& sql);
    // Ends a transaction, if a failure has left one open.
    void rollBack();
    // Takes the disk space that the main file needs to grow to this size.
    void reserve(std::uint64_t bytes);
    Statement prepare(std::string_view sql) { return {connection_.get(), sql}; }
    // The first value of a query's first row, or 0.
    std::int64_t integerOf(std::string_view sql);

private:
    Database(const std::string& path, std::string_view parameters, int flags);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace blobscope
