#include "api/request/input.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "api/base/words.h"
#include "api/compress/inflate.h"
#include "api/request/json_input.h"

static int hex_value(char digit) {
    return isdigit((unsigned char)digit) ? digit - '0' : (digit | 32) - 'a' + 10;
}

size_t percent_decode(const char *encoded, size_t size, bool form, char *out) {
    size_t used = 0;
    for (size_t i = 0; i < size; i++) {
        if (encoded[i] == '%' && i + 2 < size && isxdigit((unsigned char)encoded[i + 1]) &&
            isxdigit((unsigned char)encoded[i + 2])) {
            out[used++] = (char)(hex_value(encoded[i + 1]) << 4 | hex_value(encoded[i + 2]));
            i += 2;
        } else {
            out[used++] = (char)(form && encoded[i] == '+' ? ' ' : encoded[i]);
        }
    }
    out[used] = 0;
    return used;
}

static bool starts_with(const char *bytes, size_t size, const char *prefix) {
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

/* Generated clients send a list as camera=1&camera=2&camera=3. This gives the size of such
 * a run. */
static size_t run_of_pairs(const char *pair, size_t room) {
    static const char *const lists[] = {"camera=", "fields="};
    const char *end = memchr(pair, '&', room), *limit = pair + room;
    size_t first = end ? (size_t)(end - pair) : room;
    if (memchr(pair, ',', first) || memchr(pair, '%', first))
        return first;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        while (end && starts_with(pair, first, lists[i]) &&
               starts_with(end + 1, (size_t)(limit - end - 1), lists[i]))
            end = memchr(end + 1, '&', (size_t)(limit - end - 1));
    return end ? (size_t)(end - pair) : room;
}

/* Decodes the value of one pair, or those of a run with commas between. Returns the size. */
static size_t decode_values(const char *pairs, size_t size, size_t prefix, char *out) {
    size_t used = 0;
    for (size_t at = prefix;; at += 1 + prefix) {
        const char *next = memchr(pairs + at, '&', size - at);
        size_t part = next ? (size_t)(next - pairs) - at : size - at;
        used += percent_decode(pairs + at, part, true, out + used);
        if (!next)
            return used;
        out[used++] = ',';
        at += part;
    }
}

static bool read_pair(const char *pair, size_t size, char *scratch, arguments *into) {
    const char *equals = memchr(pair, '=', size);
    size_t encoded_name = equals ? (size_t)(equals - pair) : size;
    size_t name_size = percent_decode(pair, encoded_name, true, scratch);
    /* A URL copied out of HTML has &amp; between its pairs. */
    const char *name = scratch + (strncmp(scratch, "amp;", 4) == 0 ? 4 : 0);
    if (!arguments_want(into, name))
        return true;
    char *value = scratch + name_size + 1;
    size_t value_size = decode_values(pair, size, encoded_name + (equals != NULL), value);
    if (strlen(scratch) != name_size || strlen(value) != value_size)
        return refuse(into->why, STATUS_BAD_REQUEST, excerpt_of(scratch).text,
                      "%s: NUL characters (%%00) are not allowed.", excerpt_of(scratch).text);
    return arguments_add(into, name, (raw_value){.text = value});
}

bool input_read_form(const char *form, size_t size, arguments *into) {
    char small[512];
    char *scratch = size + 2 <= sizeof small ? small : malloc(size + 2);
    if (!scratch)
        return refuse_no_memory(into->why);
    bool read = true;
    for (size_t at = 0; read && at < size;) {
        size_t pair_size = run_of_pairs(form + at, size - at);
        read = pair_size == 0 || read_pair(form + at, pair_size, scratch, into);
        at += pair_size + 1;
    }
    if (scratch != small)
        free(scratch);
    return read;
}

static bool open_json(input_body *self, const char *json, size_t size, problem *why) {
    return json_input_parse(json, size, NULL, &self->json, why) &&
           (cJSON_IsObject(self->json) ||
            refuse(why, STATUS_BAD_REQUEST, NULL,
                   "The body must be a JSON object, as in {\"seed\": \"42\"}."));
}

/* Windows PowerShell and Notepad save UTF-16, with a byte-order mark. */
static bool convert_utf16(text *content, problem *why) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return errno == ENOMEM ? refuse_no_memory(why)
                               : refuse(why, STATUS_UNSUPPORTED_MEDIA, NULL,
                                        "This system's iconv cannot read UTF-16: send UTF-8.");
    text converted = {0};
    size_t unread = content->size, room = content->size / 2 * 3;
    char *from = content->data, *to = text_extend(&converted, room);
    bool valid = !to || iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
    iconv_close(converter);
    size_t fault = content->size - unread;
    converted.size -= to ? room : 0;
    text_extend(&converted, 0);
    text_free(content);
    *content = converted;
    return valid ||
           refuse(why, STATUS_BAD_REQUEST, NULL,
                  "The body starts as UTF-16, but has half a character at byte %zu.", fault);
}

static bool allows_blank(const request_source *source, problem *why) {
    return !source->body_file ||
           refuse(why, STATUS_BAD_REQUEST, NULL,
                  "%s is empty. For the default planet, give {} or no body.", source->body_file);
}

static bool open_content(input_body *self, const request_source *source, arguments *into) {
    text *content = &self->content;
    bool utf16 = starts_with(content->data, content->size, "\xFF\xFE") ||
                 starts_with(content->data, content->size, "\xFE\xFF");
    if (utf16 && !convert_utf16(content, into->why))
        return false;
    if (content->failed || !content->data)
        return refuse_no_memory(into->why);
    const char *start =
        content->data + (starts_with(content->data, content->size, "\xEF\xBB\xBF") ? 3 : 0);
    const char *first = start + strspn(start, " \t\r\n"), *end = content->data + content->size;
    if (first == end)
        return allows_blank(source, into->why);
    if (starts_with(start, (size_t)(end - start), "\x89PNG") ||
        starts_with(start, (size_t)(end - start), "\xFF\xD8\xFF"))
        return refuse(into->why, STATUS_BAD_REQUEST, NULL,
                      "The body is an image's file. Put it in a recipe, in base64, as in "
                      "{\"sketch\": \"iVBOR...\"}.");
    bool says_json = source->content_type && strcasestr(source->content_type, "json");
    if (strchr("{[\"'/`", *first) || (says_json && !strchr(first, '=')))
        return open_json(self, start, (size_t)(end - start), into->why);
    while (end[-1] == '\r' || end[-1] == '\n')
        end--;
    self->form = first;
    self->form_size = (size_t)(end - first);
    return true;
}

static bool is_compressed(const request_source *source) {
    static const char *const plain[] = {"", "identity", NULL};
    const char *encoding = source->content_encoding;
    return starts_with(source->body, source->body_size, "\x1F\x8B") ||
           (encoding && word_find(encoding, strlen(encoding), plain) < 0);
}

bool input_is_heavy(const request_source *source) {
    return source->body_size > 16384 || (source->body_size > 0 && is_compressed(source));
}

/* The text is copied and converted, its strings are copied again, and then decoded. */
static bool take_room_for_text(size_t size, arguments *into) {
    return room_take(into->reader.room, 4 * size + (1 << 20), into->why);
}

/* A tree of short JSON values is many times the size of its text. A form spells them with %. */
static bool take_room_for_values(const text *content, arguments *into) {
    enum { VALUE_BYTES = 130 };
    size_t values = 0;
    for (const char *at = content->data; at < content->data + content->size; at++)
        values += *at == ',' || *at == '[' || *at == '{' || *at == '%';
    return room_take(into->reader.room,
                     VALUE_BYTES * (values < JSON_VALUES_MAX ? values : JSON_VALUES_MAX),
                     into->why);
}

static bool inflate_body(const request_source *source, text *content, arguments *into) {
    static const char *const known[] = {"gzip", "x-gzip", "deflate", "identity", "", NULL};
    const char *encoding = source->content_encoding;
    if (encoding && word_find(encoding, strlen(encoding), known) < 0)
        return refuse(into->why, STATUS_UNSUPPORTED_MEDIA, NULL,
                      "Content-Encoding \"%s\" is not supported: send gzip or plain bytes.",
                      excerpt_of(encoding).text);
    int limit = into->limits->max_body_mb;
    size_t size;
    inflate_result result =
        inflate_measure(source->body, source->body_size, (size_t)limit << 20, &size);
    if (result == INFLATE_NO_MEMORY)
        return refuse_no_memory(into->why);
    if (result == INFLATE_TOO_LARGE)
        return refuse(into->why, STATUS_TOO_LARGE, NULL,
                      "The body inflates to more than the limit of %d MB (--max-body-mb).", limit);
    if (result == INFLATE_DAMAGED)
        return refuse(into->why, STATUS_BAD_REQUEST, NULL,
                      "The body should be gzip, but is damaged, cut short or something else.");
    if (!take_room_for_text(size, into))
        return false;
    inflate_whole(source->body, source->body_size, content);
    return true;
}

bool input_open_body(input_body *self, const request_source *source, arguments *into) {
    if (source->body_size == 0)
        return allows_blank(source, into->why);
    if (source->content_type && strcasestr(source->content_type, "multipart/"))
        return refuse(into->why, STATUS_UNSUPPORTED_MEDIA, NULL,
                      "Multipart bodies are not supported: send JSON or name=value pairs, as "
                      "curl's --data-binary does.");
    bool read = true;
    if (is_compressed(source))
        read = inflate_body(source, &self->content, into);
    else if ((read = take_room_for_text(source->body_size, into)))
        text_add_bytes(&self->content, source->body, source->body_size);
    return read && take_room_for_values(&self->content, into) && open_content(self, source, into);
}

bool input_read_body(const input_body *self, arguments *into) {
    for (const cJSON *item = self->json ? self->json->child : NULL; item; item = item->next)
        if (arguments_want(into, item->string) &&
            !arguments_add(into, item->string, raw_from_json(item)))
            return false;
    return input_read_form(self->form, self->form_size, into);
}

void input_close_body(input_body *self) {
    cJSON_Delete(self->json);
    text_free(&self->content);
}
