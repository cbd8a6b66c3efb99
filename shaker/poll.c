/* What each poll of libuv's finds: which jobs have finished, which packets have arrived, and
 * whether something wakes it for nothing. */
#include <errno.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#include "shaker/shaker.h"

/* A late job or packet outlasts a sleep of up to this many milliseconds, and ends a longer one. */
#define LONGEST_SLEEP 250

#define MAX_DESCRIPTORS 1024

/* A loop makes its poller, and then the descriptor through which other threads wake it. */
static int newest_poller;
static int wake_up_of[MAX_DESCRIPTORS];

typedef struct {
  int polls_left;
  bool late;
  bool read_since_poll;
} Packet;

static Packet packets[MAX_DESCRIPTORS];

static bool is_tracked(int descriptor) {
  return descriptor > 0 && descriptor < MAX_DESCRIPTORS;
}

INTERPOSED int epoll_create1(int flags) {
  int poller = REAL(epoll_create1)(flags);
  pool_exclude_thread();
  if (on_shaken_thread())
    newest_poller = poller;
  return poller;
}

INTERPOSED int eventfd(unsigned count, int flags) {
  int wake_up = REAL(eventfd)(count, flags);
  if (on_shaken_thread() && is_tracked(newest_poller)) {
    wake_up_of[newest_poller] = wake_up;
    newest_poller = 0;
  }
  return wake_up;
}

/* Late packets */

static bool is_network_socket(int descriptor) {
  int domain;
  socklen_t size = sizeof domain;
  return getsockopt(descriptor, SOL_SOCKET, SO_DOMAIN, &domain, &size) == 0 &&
         (domain == AF_INET || domain == AF_INET6);
}

/* Moves an event to the end, and returns the count without it. */
static int set_aside(struct epoll_event *events, int index, int count) {
  struct epoll_event event = events[index];
  memmove(events + index, events + index + 1, (count - index - 1) * sizeof event);
  events[count - 1] = event;
  return count - 1;
}

/* Returns how many of the events have arrived; the others follow them. libuv's events are
 * level-triggered, so each poll finds those again. One that was late counts as the newest. */
static int hold_late_packets(struct epoll_event *events, int count) {
  int punctual = count;
  for (int i = count - 1; i >= 0; i--) {
    int descriptor = events[i].data.fd;
    if (!is_tracked(descriptor) || !is_network_socket(descriptor))
      continue;
    Packet *packet = &packets[descriptor];
    packet->read_since_poll = false;
    if (!packet->late)
      packet->polls_left = pass_point(POINT_PACKET_LATE);
    if (packet->late || packet->polls_left > 0)
      punctual = set_aside(events, i, punctual);
  }
  int arrived = count;
  for (int i = count - 1; i >= punctual; i--) {
    Packet *packet = &packets[events[i].data.fd];
    packet->late = packet->polls_left > 0;
    if (packet->polls_left-- > 0)
      arrived = set_aside(events, i, arrived);
  }
  return arrived;
}

/* libuv reads datagrams until there is none. Any but the first may still be on its way. */
INTERPOSED ssize_t recvmsg(int socket, struct msghdr *message, int flags) {
  if (!on_shaken_thread() || !loop_is_libuv() || !is_tracked(socket) || !is_network_socket(socket))
    return REAL(recvmsg)(socket, message, flags);
  if (packets[socket].read_since_poll && pass_point(POINT_PACKET_LATE)) {
    errno = EAGAIN;
    return -1;
  }
  packets[socket].read_since_poll = true;
  return REAL(recvmsg)(socket, message, flags);
}

/* Polling */

typedef struct {
  int poller;
  struct epoll_event *events;
  int capacity;
  const sigset_t *signals;
} Poll;

static int wait_for_events(const Poll *poll, int timeout) {
  return REAL(epoll_pwait)(poll->poller, poll->events, poll->capacity, timeout, poll->signals);
}

/* A sleep that runs its course ends on time. */
static int sleep_in_poll(const Poll *poll, int timeout, bool packets_held) {
  int count = 0;
  clock_pause();
  if (packets_held)
    real_sleep(timeout * MILLISECOND);
  else
    count = wait_for_events(poll, timeout);
  if (count == 0)
    clock_resume(timeout * MILLISECOND);
  return count;
}

static int shaken_poll(const Poll *poll, int timeout) {
  bool long_sleep = timeout < 0 || timeout > LONGEST_SLEEP;
  pool_finish_due();
  if (is_tracked(poll->poller) && wake_up_of[poll->poller] && pass_point(POINT_WAKE))
    eventfd_write(wake_up_of[poll->poller], 1);
  for (;;) {
    int ready = wait_for_events(poll, 0);
    int arrived = ready > 0 ? hold_late_packets(poll->events, ready) : ready;
    if (arrived != 0 || timeout == 0)
      return arrived;
    if (!long_sleep || (!pool_finish_next() && ready == 0))
      return sleep_in_poll(poll, timeout, ready > 0);
  }
}

INTERPOSED int epoll_pwait(int poller, struct epoll_event *events, int capacity, int timeout,
                           const sigset_t *signals) {
  Poll poll = {poller, events, capacity, signals};
  return on_shaken_thread() && loop_is_libuv() ? shaken_poll(&poll, timeout)
                                               : wait_for_events(&poll, timeout);
}

INTERPOSED int epoll_wait(int poller, struct epoll_event *events, int capacity, int timeout) {
  return epoll_pwait(poller, events, capacity, timeout, NULL);
}
