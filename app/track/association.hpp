#pragma once

#include <span>
#include <vector>

#include "track/assignment.hpp"
#include "track/blob_grid.hpp"
#include "track/subject.hpp"

namespace blobscope {

// Decides which blob each subject is in. One thread at a time.
class Association {
public:
    struct Link {
        std::uint32_t blob = noIndex;
        std::uint32_t nextInBlob = noIndex;  // a younger subject in the same blob
        bool contested = false;              // it had another good choice, or its blob had
    };

    void startFrame(const Observation& observation) { grid_.build(observation.blobs, observation.size); }
    BlobGrid& grid() { return grid_; }

    // For confirmed subjects, oldest first. Several may be given the same blob.
    void linkSubjects(std::span<const Subject> subjects, const TrackStep& step);
    const Link& link(std::size_t subject) const { return links_[subject]; }

    // The oldest subject in a blob, or noIndex.
    std::uint32_t owner(std::size_t blob) const { return owners_[blob]; }

    void claim(std::uint32_t blob, std::uint32_t subject) { owners_[blob] = subject; }

    // Each candidate's blob among those still free, or noIndex.
    std::span<const std::uint32_t> linkCandidates(std::span<const Subject> candidates, const TrackStep& step);

private:
    struct Choice {
        std::uint32_t blob;
        double odds = 0;  // against the blob being new
    };
    // The blob that a subject would be inside of, if it had none to itself.
    struct Host {
        std::uint32_t blob = noIndex;
        double chance = 0;
    };
    struct Contact {
        std::uint32_t blob;
        double overlap;
        double squaredDistance;
    };

    Host listPlaces(const Subject& subject, const TrackStep& step);
    void listChoices(const Subject& subject, double gate);
    void findContacts(const Subject& subject, const TrackStep& step);
    Host findHost(const Subject& subject, const TrackStep& step);
    void placeSubjects(std::span<const Subject> subjects, const TrackStep& step);
    std::uint32_t findRoom(const Subject& subject, std::span<const Choice> choices,
                           const TrackStep& step) const;
    void markContests();
    std::span<Choice> choicesOf(std::size_t subject) {
        return {choices_.begin() + firstChoice_[subject], choices_.begin() + firstChoice_[subject + 1]};
    }

    BlobGrid grid_;
    Assignment assignment_;
    std::vector<Choice> choices_;
    std::vector<std::size_t> firstChoice_;
    std::vector<Host> hosts_;
    std::vector<std::uint32_t> suitors_;  // subjects per blob that could be it,
    std::vector<std::uint32_t> guests_;   // and that could be inside it
    std::vector<double> room_;            // pixels per blob that its subjects do not explain
    std::vector<Contact> contacts_;
    std::vector<Link> links_;
    std::vector<std::uint32_t> owners_;
};

}  // namespace blobscope
