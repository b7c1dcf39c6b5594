#pragma once

#include <span>
#include <vector>

#include "track/assignment.hpp"
#include "track/blob_grid.hpp"
#include "track/subject.hpp"

namespace blobscope {

constexpr double missChance = 0.05;  // that a subject in view vanishes

// Decides which blob each subject is in. One thread at a time.
class Association {
public:
    struct Link {
        std::uint32_t blob = noIndex;
        std::uint32_t nextInBlob = noIndex;  // a younger subject in the same blob
    };

    // For confirmed subjects, oldest first. Several may be given the same blob.
    void linkSubjects(std::span<const Subject> subjects, const TrackStep& step);
    const Link& link(std::size_t subject) const { return links_[subject]; }

    // The oldest subject in a blob, or noIndex.
    std::uint32_t owner(std::size_t blob) const { return owners_[blob]; }

    // Gives a subject the free blobs that are pieces of it, and adds them to `whole`.
    void joinFragments(std::uint32_t index, const Subject& subject, Blob& whole, const TrackStep& step);

    // The subject that was taken for one with this blob until they parted, or noIndex.
    std::uint32_t findParent(std::span<const Subject> subjects, const Blob& blob);

    // Each candidate's blob among those still free, or noIndex.
    std::span<const std::uint32_t> linkCandidates(std::span<const Subject> candidates, const TrackStep& step);

private:
    struct Choice {
        std::uint32_t blob;
        double likelihood;
    };
    // The blob that a subject would be inside of, if it had none to itself.
    struct Shelter {
        std::uint32_t blob = noIndex;
        double chance = 0;
    };
    struct Contact {
        std::uint32_t blob;
        double overlap;
        double squaredDistance;
    };

    Shelter listPlaces(const Subject& subject, const TrackStep& step);
    void listChoices(const Subject& subject, double gate, const TrackStep& step);
    void findContacts(const Subject& subject, const TrackStep& step);
    Shelter findShelter(const Subject& subject, const TrackStep& step);

    BlobGrid grid_;
    Assignment assignment_;
    std::vector<Choice> choices_;
    std::vector<std::size_t> firstChoice_;
    std::vector<Shelter> shelters_;
    std::vector<std::uint32_t> sheltered_;  // subjects per blob
    std::vector<Contact> contacts_;
    std::vector<Link> links_;
    std::vector<std::uint32_t> owners_;
};

}  // namespace blobscope
