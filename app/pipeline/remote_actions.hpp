#pragma once

#include "network/remote_control.hpp"

namespace blobscope {

class Session;

// What remote clients may do to a session.
RemoteActions remoteActionsFor(Session& session);

}  // namespace blobscope
