#include "errors.hpp"

#include <array>
#include <new>
#include <string_view>

#include "supertris/errors.hpp"

namespace supertris::c {
namespace {

// Of a fixed size, so that recording an error needs no memory, and a thread's exit runs no code of
// a library that may have been unloaded.
thread_local std::array<char, 512> last_message;
thread_local int last_code = SUPERTRIS_OK;

int record(int code, std::string_view message) {
  last_message[message.copy(last_message.data(), last_message.size() - 1)] = '\0';
  return last_code = code;
}

}  // namespace

int record_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return record(error.code(), error.what());
  } catch (const NotationError& error) {
    return record(SUPERTRIS_ERROR_NOTATION, error.what());
  } catch (const IllegalMoveError& error) {
    return record(SUPERTRIS_ERROR_ILLEGAL_MOVE, error.what());
  } catch (const std::invalid_argument& error) {
    return record(SUPERTRIS_ERROR_ARGUMENT, error.what());
  } catch (const std::overflow_error& error) {
    return record(SUPERTRIS_ERROR_OVERFLOW, error.what());
  } catch (const std::bad_alloc&) {
    return record(SUPERTRIS_ERROR_MEMORY, "there is not enough memory");
  } catch (const std::exception& error) {
    return record(SUPERTRIS_ERROR_OTHER, error.what());
  } catch (...) {
    return record(SUPERTRIS_ERROR_OTHER, "a callback threw an exception");
  }
}

void refuse_null(const char* name) {
  throw std::invalid_argument(std::string(name) + " must not be NULL");
}

}  // namespace supertris::c

const char* supertris_last_error() { return supertris::c::last_message.data(); }

int supertris_last_error_code() { return supertris::c::last_code; }
