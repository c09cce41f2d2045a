/* Circular lists whose links live inside their members. */
#ifndef SERVER_BASE_LIST_H
#define SERVER_BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct list {
    struct list *previous, *next;
} list;

#define OWNER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

static inline void list_init(list *head) {
    head->previous = head->next = head;
}
static inline bool list_is_empty(const list *head) {
    return head->next == head;
}

/* Before the head is the end of the list. */
static inline void list_insert_before(list *place, list *item) {
    *item = (list){place->previous, place};
    place->previous->next = item;
    place->previous = item;
}

static inline void list_remove(list *item) {
    item->previous->next = item->next;
    item->next->previous = item->previous;
    list_init(item);
}

#endif
