#include "core/outputs/names/screen.h"

/* By their first letters. Each letter is moved 13 places, to spare the reader. A name that is lost
 * by mistake costs nothing, so the list is wide. */
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const banned['z' - 'a' + 1] = {
    "nahf nany nefpu nefr nff ",
    "obare obbo obfgn obybx ohgg ohte ohtt ohxnx ohz ovgpu ovgr ovpu ovzob oylng ",
    "pban pbba pbpx pbvg penc phaa phag phyb phz pnmm pnpn pubnq pubq puhg puvacb puvax pvcn pyvg ",
    "qbat qbhpu qeby qlxr qntb qnza qrnq qvpx qvx qvyq ",
    "",
    "sbgm sbqn sbx shp shx sneg snt snx srpn srpr srx srypu sryyng svggn svgr svpn svpx svtn svx ",
    "tbanq tbbx tbia tbl tlc tnaqh tnl ",
    "ubbxre ubeav uber ubr ubzb uhben uher uhzc unenzv uragnv uror urro uryy urzc uvgyre ",
    "vaprfg ",
    "wbqre wnc wrex wrj wvm ",
    "xahy xbag xbba xbbpu xbx xenhg xhag xhaqn xhei xhej xhfb xhfgn xhfv xhgn xhx xhz xlf xnssve "
    "xnsve xnxn xnzvar xvxr xxx xyna xyvg ",
    "ybeg ybqh ybqn ybva ybyv yhfg yhqre yhy ynovn yrfo ",
    "zbat zbeba zbsb zbyrfg zhqnx zhss znaxb zreq zrgu zvatr zvreq zvys ",
    "abapr abo ahggr ahqr anmv anxrq arte artre avcyr avdhr avt ",
    "beny betnf betv bihz ",
    "cbb cbea cbeen cbexn ceba cevpx chff chfl chfv chgb chgn chgr chor chov chq cnfxn cnxv crar "
    "crav crefr crei crexryr crqb crqr cvf cvmq cvxx cvyyh cvzc ",
    "dhrre dhrrs ",
    "ehzc enaqv encr encv erpg ",
    "fbqbz fchax fcnfg fcnm fcrez fcvp fcvx fhk fhpx fhxn fngna fnybc fpebg fpng fpurvf frk frzra "
    "funt fuvg fvxr fvxv fxnax fyhg fynir fynt fzhg fzrt ",
    "gbffre genav gheq gjng gneq gnggv greq grfgv grgn grng gubg gvg ",
    "haxb heva htyl ",
    "ihyi int iretn ivgh ",
    "jbc jbt jbzo jgs jnax jrrq jube ",
    "kkk ",
    "lvq ",
    "mbeen mubc ",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static bool starts_with_banned(const char *word, const char *moved) {
    for (const char *each = banned[*word - 'a']; *each; each++) {
        const char *letter = moved;
        for (; *each == *letter; each++)
            letter++;
        if (*each == ' ')
            return true;
        while (*each != ' ')
            each++;
    }
    return false;
}

static bool holds_banned(const char *word) {
    char moved[WORD_ROOM] = {0};
    for (size_t i = 0; word[i]; i++)
        moved[i] = (char)('a' + (word[i] - 'a' + 13) % 26);
    for (size_t i = 0; word[i]; i++)
        if (starts_with_banned(word + i, moved + i))
            return true;
    return false;
}

bool word_is_decent(const char *word) {
    char sound[WORD_ROOM] = {0};
    size_t size = 0;
    for (const char *at = word; *at; at++) {
        char letter = (char)(*at == 'c' || *at == 'q' ? 'k' : *at == 'y' ? 'i' : *at);
        if (size == 0 || (letter != sound[size - 1] && !(letter == 'h' && sound[size - 1] == 'k')))
            sound[size++] = letter;
    }
    return !holds_banned(word) && !holds_banned(sound);
}
