/* What the engine needs of the machine and the operating system: atomics, threads, a clock, the kind of CPU. */
#ifndef NARDY_SYSTEM_H
#define NARDY_SYSTEM_H

#include <stdint.h>

/* Scratch is on the heap, so this is ample for the deepest search, under the sanitizers too. */
#define WORKER_STACK (1 << 20)

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <windows.h>
#include <intrin.h>
#endif

#ifdef _MSC_VER
static inline int64_t shared_load(int64_t *number) { return ReadAcquire64(number); }
static inline void shared_store(int64_t *number, int64_t value) { WriteRelease64(number, value); }
static inline int64_t shared_add(int64_t *number, int64_t more) { return InterlockedExchangeAdd64(number, more); }
#else
static inline int64_t shared_load(int64_t *number) { return __atomic_load_n(number, __ATOMIC_ACQUIRE); }
static inline void shared_store(int64_t *number, int64_t value) { __atomic_store_n(number, value, __ATOMIC_RELEASE); }
static inline int64_t shared_add(int64_t *number, int64_t more) {
    return __atomic_fetch_add(number, more, __ATOMIC_ACQ_REL);
}
#endif

#ifdef _WIN32

typedef struct { SRWLOCK mutex; CONDITION_VARIABLE change; } monitor_t;
static inline void monitor_init(monitor_t *m) { InitializeSRWLock(&m->mutex), InitializeConditionVariable(&m->change); }
static inline void monitor_enter(monitor_t *m) { AcquireSRWLockExclusive(&m->mutex); }
static inline void monitor_leave(monitor_t *m) { ReleaseSRWLockExclusive(&m->mutex); }
static inline void monitor_wait(monitor_t *m) { SleepConditionVariableSRW(&m->change, &m->mutex, INFINITE, 0); }
static inline void monitor_wake_one(monitor_t *m) { WakeConditionVariable(&m->change); }

typedef DWORD thread_slot_t;
static inline int slot_init(thread_slot_t *slot, void (*at_thread_end)(void *)) {
    return (*slot = FlsAlloc(at_thread_end)) != FLS_OUT_OF_INDEXES;
}
static inline void *slot_get(thread_slot_t slot) { return FlsGetValue(slot); }
static inline int slot_set(thread_slot_t slot, void *value) { return FlsSetValue(slot, value); }

static DWORD WINAPI thread_entry(void *body) { return ((void (*)(void))body)(), 0; }
static inline int start_thread(void (*body)(void)) {
    HANDLE thread = CreateThread(NULL, WORKER_STACK, thread_entry, body, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread && CloseHandle(thread);
}
static inline int call_in_forked_child(void (*function)(void)) { return 1; }

static inline int64_t microseconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks), QueryPerformanceFrequency(&rate);
    return (int64_t)(ticks.QuadPart * (1e6 / rate.QuadPart));
}
static inline void yield_processor(void) { SwitchToThread(); }
static inline void nap(void) { Sleep(1); }

#else

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <time.h>

typedef struct { pthread_mutex_t mutex; pthread_cond_t change; } monitor_t;
static inline void monitor_init(monitor_t *m) { *m = (monitor_t){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER}; }
static inline void monitor_enter(monitor_t *m) { pthread_mutex_lock(&m->mutex); }
static inline void monitor_leave(monitor_t *m) { pthread_mutex_unlock(&m->mutex); }
static inline void monitor_wait(monitor_t *m) { pthread_cond_wait(&m->change, &m->mutex); }
static inline void monitor_wake_one(monitor_t *m) { pthread_cond_signal(&m->change); }

typedef pthread_key_t thread_slot_t;
static inline int slot_init(thread_slot_t *slot, void (*at_thread_end)(void *)) {
    return !pthread_key_create(slot, at_thread_end);
}
static inline void *slot_get(thread_slot_t slot) { return pthread_getspecific(slot); }
static inline int slot_set(thread_slot_t slot, void *value) { return !pthread_setspecific(slot, value); }

static inline void *thread_entry(void *body) { return ((void (*)(void))body)(), NULL; }
static inline int start_thread(void (*body)(void)) {
    pthread_t thread;
    pthread_attr_t attributes;
    sigset_t blocked, before;
    if (pthread_attr_init(&attributes)) return 0;
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, WORKER_STACK);
    /* The thread inherits this mask. A signal that it took would not wake a main thread that sleeps. */
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV), sigdelset(&blocked, SIGBUS), sigdelset(&blocked, SIGILL), sigdelset(&blocked, SIGFPE);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    int error = pthread_create(&thread, &attributes, thread_entry, (void *)body);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return !error;
}
static inline int call_in_forked_child(void (*function)(void)) { return !pthread_atfork(NULL, NULL, function); }

static inline int64_t microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * (int64_t)1000000 + now.tv_nsec / 1000;
}
static inline void yield_processor(void) { sched_yield(); }
static inline void nap(void) { nanosleep(&(struct timespec){0, 200000}, NULL); }

#endif

/* Whether setup.py has built a path, and this CPU runs what its flags allow. Every one that has BMI2 has LZCNT too. */
static inline int cpu_has_avx2(void) {
#if defined(NARDY_BUILDS_AVX2) && defined(_WIN32)
    /* MSVC lacks the builtin. MinGW comes this way too, so that the tests under Wine run what MSVC compiles. */
    const int bmi_avx2_bmi2 = 1 << 3 | 1 << 5 | 1 << 8;
    int features[4];
    __cpuidex(features, 7, 0);
    return GetEnabledXStateFeatures() & XSTATE_MASK_AVX && (features[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2;
#elif defined(NARDY_BUILDS_AVX2)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#else
    return 0;
#endif
}

static inline int cpu_has_avx512(void) {
#ifdef NARDY_BUILDS_AVX512
    return cpu_has_avx2() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vnni");
#else
    return 0;
#endif
}

static inline int cpu_has_neon(void) {
#ifdef NARDY_BUILDS_NEON
    return 1;
#else
    return 0;
#endif
}

#endif
