// Invented models that route invented support tickets to a team.
#include "core/data/PlanBasics.h"
#include "core/io/Records.h"
#include "core/stats/Random.h"
#include "core/sweep/Example.h"

#include <array>

namespace gatehouse::sweep {
namespace {

constexpr std::array ticketLanguages{"English", "Spanish", "German"};

struct SupportTeam {
    const char* name;
    /// The team that its tickets are most easily sent to by mistake.
    std::size_t neighbour;
    /// Two to each language. The blank is a product.
    std::array<const char*, 2 * ticketLanguages.size()> tickets;
};

constexpr auto supportTeams = std::to_array<SupportTeam>({
    {"billing",
     1,
     {"I was charged twice for my {}.", "The invoice for the {} shows the wrong tax.",
      "Me han cobrado dos veces el {}.", "La factura del {} tiene mal el IVA.", "Der {} wurde mir doppelt berechnet.",
      "Auf der Rechnung für den {} stimmt die Steuer nicht."}},
    {"returns",
     0,
     {"I sent the {} back and still have no refund.", "Can I exchange the {} for a smaller one?",
      "Devolví el {} y sigo sin el reembolso.", "¿Puedo cambiar el {} por uno más pequeño?",
      "Ich habe den {} zurückgeschickt und warte auf mein Geld.", "Kann ich den {} gegen einen kleineren tauschen?"}},
    {"delivery",
     1,
     {"My {} is marked as delivered, but it never came.", "Could the {} go to my office instead?",
      "Mi {} figura como entregado, pero no ha llegado.", "¿Pueden enviar el {} a mi oficina?",
      "Mein {} gilt als zugestellt, ist aber nie angekommen.", "Können Sie den {} in mein Büro liefern?"}},
    {"repairs",
     1,
     {"The {} switches itself off after a minute.", "Since the update, my {} makes a ticking noise.",
      "El {} se apaga solo al cabo de un minuto.", "Desde la actualización, mi {} hace un ruido raro.",
      "Der {} schaltet sich nach einer Minute ab.", "Seit dem Update tickt mein {}."}},
    {"accounts",
     0,
     {"I cannot sign in to register my {}.", "Please move the {} to my new email address.",
      "No puedo iniciar sesión para registrar mi {}.", "Pasen el {} a mi nuevo correo, por favor.",
      "Ich kann mich nicht anmelden, um meinen {} zu registrieren.",
      "Bitte übertragen Sie den {} auf meine neue E-Mail-Adresse."}},
});

using WordByLanguage = std::array<const char*, ticketLanguages.size()>;
constexpr WordByLanguage orderWords{"Order", "Pedido", "Bestellung"};
constexpr auto ticketProducts = std::to_array<WordByLanguage>({{"projector", "proyector", "Projektor"},
                                                               {"monitor", "monitor", "Monitor"},
                                                               {"router", "router", "Router"},
                                                               {"speaker", "altavoz", "Lautsprecher"}});

struct TicketRouter {
    const char* name;
    /// It is right where a ticket's difficulty, which is about standard normal, lies below this.
    std::array<double, ticketLanguages.size()> skill;
    double centsToAWord;
    double seconds;
    double shareUnanswered;
};

constexpr auto ticketRouters = std::to_array<TicketRouter>({{"heron-2", {0.98, 0.85, 0.85}, 0.004, 0.8, 0},
                                                            {"heron-3", {1.25, 1.15, 1.15}, 0.005, 0.7, 0.004},
                                                            {"heron-mini", {0.98, 0.85, 0.85}, 0.001, 0.3, 0},
                                                            {"new-prompt", {0.98, 0.85, 0.85}, 0.006, 0.9, 0},
                                                            {"kestrel", {1.85, 1.75, 0.3}, 0.007, 1.4, 0}});

} // namespace

void writeModelsExample(const Path& folder) {
    constexpr int ticketCount = 1500;
    Random random(82); // on which the new prompt, which is no better, happens to look so
    std::string tickets = "ticket,language,input,team\n";
    std::array<std::string, ticketRouters.size()> outputs;
    outputs.fill("ticket,routed_to,cents,seconds\n");
    for (int i = 0; i < ticketCount; ++i) {
        const std::string id = fmt::format("T-{}", 1001 + i);
        const double lot = random.uniform();
        const std::size_t language = lot < 0.68 ? 0 : (lot < 0.88 ? 1 : 2);
        const std::size_t team = random.below(supportTeams.size());
        const char* wording = supportTeams.at(team).tickets.at(2 * language + random.below(2));
        const char* product = ticketProducts.at(random.below(ticketProducts.size())).at(language);
        const std::string input =
            fmt::format("{} {}: {}", orderWords.at(language), 40'000 + 37 * i, replacedAll(wording, "{}", product));
        tickets += delimitedLine({id, ticketLanguages.at(language), input, supportTeams.at(team).name}, ',');
        const auto words = static_cast<double>(std::ranges::count(input, ' ') + 1);
        const double difficulty = 0.95 * random.bell(); // shared, so that models err together as real ones do
        for (std::size_t m = 0; m < ticketRouters.size(); ++m) {
            const TicketRouter& router = ticketRouters.at(m);
            std::size_t chosen = team;
            if (difficulty + 0.3 * random.bell() > router.skill.at(language)) {
                chosen = random.uniform() < 0.7
                             ? supportTeams.at(team).neighbour
                             : (team + 1 + random.below(supportTeams.size() - 1)) % supportTeams.size();
            }
            const bool timesOut = random.uniform() < router.shareUnanswered;
            const double seconds = timesOut ? 30 : router.seconds * (0.7 + 0.4 * std::abs(random.bell()));
            outputs.at(m) += delimitedLine({id, timesOut ? "" : supportTeams.at(chosen).name,
                                            fixed(router.centsToAWord * (words + 60), 3), fixed(seconds, 2)},
                                           ',');
        }
    }
    writeFile(folder / "data/tickets.csv", tickets);
    for (std::size_t m = 0; m < ticketRouters.size(); ++m) {
        writeFile(folder / "data/outputs" / (ticketRouters.at(m).name + std::string(".csv")), outputs.at(m));
    }
    writeFile(folder / planFile, viewOf(readFile(":/examples/models/plan.json")));
}

} // namespace gatehouse::sweep
